// An output's name with placeholders, such as "out/{name}/{frame:04}.png".
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace bitsal::cli {

/// One picture of a batch.
struct PictureId {
    std::filesystem::path input;
    std::size_t index = 0;  ///< The input's place on the command line, from 0.
    int frame = 0;
};

/// Replaces {name}, {folder}, {index} and {frame}; the numbers take a width, as in {frame:04}.
/// Other braces stay as they are, and so do braces in an input's name.
std::string fill_pattern(std::string_view pattern, const PictureId& picture);

}  // namespace bitsal::cli
