// Reading and writing whole files, and the rule for which files an input may reach.
#pragma once

#include <bitsal/image_file.h>
#include <bitsal/load.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitsal::io {

/// The bytes of a regular file. Throws `Error`, naming the file and the cause.
std::string read_file(const std::filesystem::path& path);

using bitsal::write_file;

/// With A to Z lowered; other bytes are kept.
std::string lowercase(std::string_view text);

/// Text from a file in quotes, cut short and without control characters, for a message.
std::string in_quotes(std::string_view text);

/// Finds the files that one input names.
class FileFinder {
public:
    FileFinder(const std::filesystem::path& input, const LoadOptions& options);

    /// Throws `Error`, starting with the input's name, if `name` is not found, is not a regular
    /// file, or lies outside the folders that may be read.
    std::filesystem::path find(std::string_view name) const;

    /// A finder for the names inside `file`, which this one found. It looks beside `file` first,
    /// and reaches no further than this one.
    FileFinder beside(const std::filesystem::path& file) const;

private:
    class Listings;

    bool may_reach(const std::filesystem::path& path) const;
    bool may_read(const std::filesystem::path& path) const;
    std::optional<std::filesystem::path> find_by_trailing_parts(
        const std::filesystem::path& name) const;

    std::filesystem::path input_;
    std::vector<std::filesystem::path> folders_;  ///< Where names start from, likeliest first.
    std::vector<std::filesystem::path> roots_;    ///< What may be read, with links resolved.
    std::shared_ptr<Listings> listings_;
};

}  // namespace bitsal::io
