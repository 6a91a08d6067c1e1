#pragma once

#include <filesystem>
#include <string>

namespace bitsal {

/// A compiler's pages of output, cut down to the first few errors, each placed at a line of the
/// user's own and followed by that line. `wide` says that the one-lane form had no errors.
std::string brief_errors(const std::string& output, const std::filesystem::path& source, bool wide);

}  // namespace bitsal
