// A mistake in an output's path is reported before the work that it would waste.
#pragma once

#include <bitsal/image.h>

#include <filesystem>
#include <vector>

namespace bitsal::cli {

class PngOutput {
public:
    /// Throws `Error` unless a PNG can be written at `path`.
    explicit PngOutput(std::filesystem::path path);

    /// Throws `Error` if the output is one of `inputs`, under any name.
    void protect(const std::vector<std::filesystem::path>& inputs) const;

    void write(const Image& image) const;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace bitsal::cli
