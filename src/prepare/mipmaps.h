#pragma once

#include <bitsal/image.h>
#include <bitsal/shading/data.h>

#include "support/buffer.h"

namespace bitsal {

/// A picture in the form that the sampler reads.
struct Mipmaps {
    shading::MipChain chain;
    Buffer<std::int32_t> texels;
    Buffer<std::int32_t> alpha_blocks;
};

/// `is_color` says that the picture is sRGB, and is to be averaged as linear light.
Mipmaps make_mipmaps(const Image& image, bool is_color);

}  // namespace bitsal
