// The files that `render` makes of each frame: the picture, its aligned maps and its record.
#pragma once

#include <bitsal/renderer.h>

#include <cstdint>
#include <string>
#include <vector>

#include "cli/batch/name_pattern.h"
#include "cli/command.h"
#include "cli/format.h"
#include "cli/output.h"

namespace bitsal::cli {

enum class Content : std::uint8_t { color, depth, normals, ids, record };

struct Product {
    Content content;
    Format format;
    std::string flag;  ///< Such as "--depth".
    std::string pattern;

    /// A name with a placeholder has its folders made.
    OutputFile file_for(const PictureId& picture) const;

    /// The file's bytes, for any content but a record.
    std::string encode(const Frame& frame) const;
};

OptionGroup product_options();

/// The picture first. `numbered` puts the frame in its default name. Throws `Error`.
std::vector<Product> products_of(const Arguments& arguments, bool numbered);

/// What the renderer must fill in for them.
Outputs outputs_for(const std::vector<Product>& products);

}  // namespace bitsal::cli
