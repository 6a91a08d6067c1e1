#include "cli/output.h"

#include <bitsal/error.h>
#include <bitsal/image_file.h>
#include <fmt/core.h>
#include <strings.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "cli/signals.h"

namespace bitsal::cli {
namespace {

[[noreturn]] void refuse_output(const std::filesystem::path& path, std::string_view cause) {
    throw Error(fmt::format("cannot write '{}': {}", path.string(), cause));
}

void check_folder_of(const std::filesystem::path& path) {
    const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
    // The slash makes a file in the folder's place an error.
    if (::access((folder / "").c_str(), W_OK | X_OK) != 0) {
        const char* cause = errno == ENOENT ? "no such folder" : std::strerror(errno);
        refuse_output(path, fmt::format("'{}': {}", folder.string(), cause));
    }
}

}  // namespace

PngOutput::PngOutput(std::filesystem::path path) : path_(std::move(path)) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(path_, ignored);
    if (is_directory(status)) {
        refuse_output(path_, "it is a folder; name a .png file");
    }
    if (::strcasecmp(path_.extension().c_str(), ".png") != 0) {
        refuse_output(path_, "the picture is a PNG, so its name must end in .png");
    }
    check_folder_of(path_);
    if (exists(status) && !is_regular_file(status)) {
        refuse_output(path_, "it is not a regular file");
    }
    if (::access(path_.c_str(), W_OK) != 0 && errno != ENOENT) {
        refuse_output(path_, std::strerror(errno));
    }
}

void PngOutput::protect(const std::vector<std::filesystem::path>& inputs) const {
    for (const std::filesystem::path& input : inputs) {
        std::error_code absent;
        if (equivalent(path_, input, absent)) {
            refuse_output(path_, "the input depends on that file; choose another name with -o");
        }
    }
}

void PngOutput::write(const Image& image) const {
    without_interruption([&] { write_png(path_, image); });
}

}  // namespace bitsal::cli
