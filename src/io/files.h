// Reading and writing whole files, and the rule for which files an input may reach.
#pragma once

#include <bitsal/load.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace bitsal::io {

/// The bytes of a regular file. Throws `Error`, naming the file and the cause.
std::string read_file(const std::filesystem::path& path);

/// The file appears whole or not at all, and a file that was there survives a failure.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Finds the files that one input names.
class FileFinder {
public:
    FileFinder(const std::filesystem::path& input, const LoadOptions& options);

    /// Throws `Error` if `name` is not found, or lies outside the folders that may be read.
    std::filesystem::path find(std::string_view name) const;

private:
    std::filesystem::path input_;
    std::vector<std::filesystem::path> roots_;
};

}  // namespace bitsal::io
