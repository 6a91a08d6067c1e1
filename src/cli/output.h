// A mistake in an output's path is reported before the work that it would waste.
#pragma once

#include <bitsal/error.h>

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "cli/arguments.h"

namespace bitsal::cli {

/// It ends a whole batch, where a bad input does not: the next file would fail in the same way.
class WriteFailure : public Error {
public:
    using Error::Error;
};

/// A file to write, or standard output, which is named "-".
class OutputFile {
public:
    /// Without `makes_folders`, a folder that is not there is taken for a typing mistake.
    explicit OutputFile(std::filesystem::path path, bool makes_folders = false)
        : path_(std::move(path)), makes_folders_(makes_folders) {}

    const std::filesystem::path& path() const { return path_; }
    bool is_standard_output() const { return path_ == "-"; }

    /// Files appear whole or not at all, so one that is there is finished.
    bool is_finished() const;

    /// Throws `WriteFailure` if the path cannot be written, and changes nothing.
    void check() const;

    /// Throws `Error` if the output is one of `inputs`, under any name.
    void protect(const std::vector<std::filesystem::path>& inputs) const;

    /// Throws `WriteFailure`.
    void write(std::string_view bytes) const;

private:
    std::filesystem::path path_;
    bool makes_folders_;
};

/// Throws `Error` if `flag` sends binary data to a terminal, or to where --json prints.
void check_standard_output(const Arguments& arguments, std::string_view flag, bool binary);

/// The PNG that `flag` names, if it is given, checked in every way but `protect`.
std::optional<OutputFile> png_output(const Arguments& arguments, std::string_view flag);

}  // namespace bitsal::cli
