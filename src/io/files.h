// Reading and writing files, and the rule for which files an input may reach.
#pragma once

#include <bitsal/error.h>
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

class Descriptor;

/// Reads a regular file in order, a block at a time, so that a large model's text is never in
/// memory beside its meshes. Failures throw `Error`, with the cause alone.
class FileStream {
public:
    explicit FileStream(const std::filesystem::path& path);
    FileStream(const FileStream&) = delete;
    ~FileStream();

    /// Bytes not yet taken.
    std::size_t left() const { return ahead_.size() + unread_; }

    /// The next `count` bytes, or all that are left. They last until the next `peek` or `take`.
    std::string_view peek(std::size_t count) {
        if (count > ahead_.size()) {
            read_ahead(count);
        }
        return ahead_.substr(0, count);
    }

    std::string_view take(std::size_t count) {
        const std::string_view taken = peek(count);
        if (taken.size() < count) {
            throw Error("the file is cut short");
        }
        ahead_.remove_prefix(count);
        return taken;
    }

    std::string take_all() &&;

private:
    void read_ahead(std::size_t count);

    std::unique_ptr<Descriptor> file_;
    std::string buffer_;
    std::string_view ahead_;  ///< The end of `buffer_`.
    std::size_t unread_ = 0;
};

using bitsal::write_file;

/// Returns `work()`, and puts the file's name before any `Error` that it throws.
template <class Work>
auto naming(const std::filesystem::path& file, Work work) try {
    return work();
} catch (const Error& error) {
    throw Error(file.string() + ": " + error.what());
} catch (const std::bad_alloc&) {
    throw Error(file.string() + ": there is not enough memory to read it");
}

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
