// The kinds of file that the program writes, and how a name chooses one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace bitsal::cli {

enum class Format : std::uint8_t { png, png16, exr, raw, npy, json };

std::string_view extension_of(Format format);
/// In any letter case.
bool has_extension(const std::filesystem::path& name, Format format);

/// The first of `allowed` that fits the name's extension; with none, as for a pipe, the first.
/// Throws `Error`, naming `flag`, so that no file's name ever belies its content.
Format format_of(std::string_view flag, const std::filesystem::path& name,
                 const std::vector<Format>& allowed);

}  // namespace bitsal::cli
