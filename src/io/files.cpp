// A file is written without a name and given one when it is whole, so whatever ends the process,
// the kernel discards the unfinished part.
#include "io/files.h"

#include <bitsal/error.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <random>
#include <system_error>

namespace bitsal::io {
namespace {

namespace fs = std::filesystem;

/// Turns a system call's failure into an exception.
template <class Result>
Result or_throw(Result result) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    return result;
}

}  // namespace

class Descriptor {
public:
    explicit Descriptor(int number) : number_(or_throw(number)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { ::close(number_); }

    int number() const { return number_; }

    void write(std::string_view bytes) const {
        while (!bytes.empty()) {
            bytes.remove_prefix(
                or_throw(TEMP_FAILURE_RETRY(::write(number_, bytes.data(), bytes.size()))));
        }
    }

private:
    int number_;
};

namespace {

/// Where an output path leads once its links are followed.
struct Destination {
    fs::path path;
    std::optional<struct stat> existing;
    std::optional<int> open_descriptor;  ///< For /dev/stdout and its kind.

    fs::path folder() const { return path.parent_path(); }
    bool is_stream() const { return existing && !S_ISREG(existing->st_mode); }
};

Destination follow_links(const fs::path& path) {
    constexpr int most_links = 40;
    Destination to{fs::absolute(path)};
    for (int link = 0; link < most_links && fs::is_symlink(to.path); ++link) {
        std::error_code ignored;
        if (fs::equivalent(to.folder(), "/proc/self/fd", ignored)) {
            to.open_descriptor = std::stoi(to.path.filename());
            return to;
        }
        to.path = to.folder() / fs::read_symlink(to.path);
    }
    if (struct stat status{}; ::stat(to.path.c_str(), &status) == 0) {
        to.existing = status;
    } else if (errno != ENOENT) {
        or_throw(-1);
    }
    return to;
}

Destination writable_destination(const fs::path& path) {
    Destination to = follow_links(path);
    if (to.open_descriptor) {
        return to;
    }
    if (to.existing) {
        if (S_ISDIR(to.existing->st_mode)) {
            throw std::system_error(EISDIR, std::generic_category());
        }
        or_throw(::access(to.path.c_str(), W_OK));
    }
    if (!to.is_stream()) {
        or_throw(::access(to.folder().c_str(), W_OK | X_OK));
    }
    return to;
}

void fill(const Descriptor& file, const Destination& to, std::string_view bytes) {
    if (to.existing) {
        // Not every user may give a file away, and not every file system has modes.
        std::ignore = ::fchown(file.number(), to.existing->st_uid, to.existing->st_gid);
        std::ignore = ::fchmod(file.number(), to.existing->st_mode & ACCESSPERMS);
    }
    file.write(bytes);
}

/// False where the file system has no unnamed files, or `name` cannot be given to one.
bool write_unnamed(const Destination& to, const fs::path& name, std::string_view bytes) {
    const int number = ::open(to.folder().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    if (number < 0) {
        return false;
    }
    const Descriptor file(number);
    fill(file, to, bytes);
    const std::string handle = fmt::format("/proc/self/fd/{}", number);
    return ::linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void replace_file(const Destination& to, std::string_view bytes) {
    if (!to.existing && write_unnamed(to, to.path, bytes)) {
        return;
    }
    // Only a rename replaces a file in one step, and it needs a name to start from.
    std::random_device random;
    const fs::path spare = to.folder() / fmt::format(".bitsal-{:08x}{:08x}", random(), random());
    try {
        if (!write_unnamed(to, spare, bytes)) {
            const Descriptor file(
                ::open(spare.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, DEFFILEMODE));
            fill(file, to, bytes);
            // A network file system reports a full disk only now.
            or_throw(::fsync(file.number()));
        }
        fs::rename(spare, to.path);
    } catch (...) {
        ::unlink(spare.c_str());
        throw;
    }
}

[[noreturn]] void fail_to_write(const fs::path& path, const std::system_error& error) {
    throw Error(fmt::format("{}: cannot write: {}", path.string(), error.code().message()));
}

[[noreturn]] void fail_to_read(const std::string& cause) { throw Error("cannot read: " + cause); }

}  // namespace

FileStream::FileStream(const fs::path& path) try {
    // Without O_NONBLOCK, opening a FIFO waits for a writer.
    file_ = std::make_unique<Descriptor>(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    struct stat status {};
    or_throw(::fstat(file_->number(), &status));
    if (!S_ISREG(status.st_mode)) {
        fail_to_read(S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");
    }
    unread_ = status.st_size;
} catch (const std::system_error& error) {
    fail_to_read(error.code().message());
}

FileStream::~FileStream() = default;

void FileStream::read_ahead(std::size_t count) try {
    constexpr std::size_t block = 1 << 17;
    buffer_.erase(0, buffer_.size() - ahead_.size());
    std::size_t held = buffer_.size();
    buffer_.resize(std::min(std::max(count, block), held + unread_));
    while (held < buffer_.size()) {
        const std::size_t got = or_throw(
            TEMP_FAILURE_RETRY(::read(file_->number(), &buffer_[held], buffer_.size() - held)));
        if (got == 0) {
            fail_to_read("it shrank while it was being read");
        }
        held += got;
        unread_ -= got;
    }
    ahead_ = buffer_;
} catch (const std::system_error& error) {
    fail_to_read(error.code().message());
}

std::string FileStream::take_all() && {
    read_ahead(left());
    return std::move(buffer_);
}

std::string read_file(const fs::path& path) {
    return naming(path, [&] { return FileStream(path).take_all(); });
}

std::string lowercase(std::string_view text) {
    std::string lowered(text);
    std::ranges::transform(lowered, lowered.begin(), [](char c) {
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    });
    return lowered;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 200;
    std::string shown(text.substr(0, longest));
    std::ranges::replace_if(
        shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return fmt::format("'{}{}'", shown, text.size() > longest ? "..." : "");
}

}  // namespace bitsal::io

namespace bitsal {

void check_writable(const std::filesystem::path& path) try {
    io::writable_destination(path);
} catch (const std::system_error& error) {
    io::fail_to_write(path, error);
}

void write_file(const std::filesystem::path& path, std::string_view bytes) try {
    const io::Destination to = io::writable_destination(path);
    if (to.open_descriptor) {
        io::Descriptor(::dup(*to.open_descriptor)).write(bytes);
    } else if (to.is_stream()) {
        io::Descriptor(::open(to.path.c_str(), O_WRONLY | O_CLOEXEC)).write(bytes);
    } else {
        io::replace_file(to, bytes);
    }
} catch (const std::system_error& error) {
    io::fail_to_write(path, error);
}

}  // namespace bitsal
