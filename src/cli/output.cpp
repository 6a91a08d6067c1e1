#include "cli/output.h"

#include <bitsal/image_file.h>
#include <fmt/core.h>
#include <unistd.h>

#include "cli/format.h"
#include "cli/signals.h"
#include "cli/terminal.h"

namespace bitsal::cli {
namespace {

/// A path that cannot be looked at counts as absent; writing to it names the cause.
std::filesystem::file_status status_of(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::status(path, ignored);
}

}  // namespace

bool OutputFile::is_finished() const {
    return !is_standard_output() && is_regular_file(status_of(path_));
}

void OutputFile::check() const try {
    const bool folder_to_come =
        makes_folders_ && path_.has_parent_path() && !exists(status_of(path_.parent_path()));
    if (!is_standard_output() && !folder_to_come) {
        check_writable(path_);
    }
} catch (const Error& error) {
    throw WriteFailure(error.what());
}

void OutputFile::protect(const std::vector<std::filesystem::path>& inputs) const {
    if (!is_finished()) {
        return;
    }
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code absent; equivalent(path_, input, absent)) {
            throw Error(path_.string() +
                        ": cannot write: the file is an input too; choose another name");
        }
    }
}

void OutputFile::write(std::string_view bytes) const try {
    if (is_standard_output()) {
        print(bytes);
    } else if (is_other(status_of(path_))) {
        // A pipe can block for ever, so Ctrl-C must not wait for it.
        write_file(path_, bytes);
    } else {
        if (makes_folders_ && path_.has_parent_path()) {
            create_directories(path_.parent_path());
        }
        without_interruption([&] { write_file(path_, bytes); });
    }
} catch (const Error& error) {
    throw WriteFailure(error.what());
} catch (const std::filesystem::filesystem_error& error) {
    throw WriteFailure(
        fmt::format("{}: cannot make its folder: {}", path_.string(), error.code().message()));
}

void check_standard_output(const Arguments& arguments, std::string_view flag, bool binary) {
    if (arguments.last(flag) != "-") {
        return;
    }
    if (arguments.has("--json")) {
        throw Error(fmt::format("{} - and --json cannot both have standard output", flag));
    }
    if (binary && ::isatty(STDOUT_FILENO) != 0) {
        throw Error(fmt::format("{} - would write binary data to the terminal; pipe it on", flag));
    }
}

std::optional<OutputFile> png_output(const Arguments& arguments, std::string_view flag) {
    const std::optional<std::string> name = arguments.last(flag);
    if (!name) {
        return std::nullopt;
    }
    check_standard_output(arguments, flag, true);
    format_of(flag, *name, {Format::png});
    OutputFile file(*name);
    file.check();
    return file;
}

}  // namespace bitsal::cli
