#pragma once

#include <bitsal/image.h>
#include <bitsal/state.h>

#include <functional>
#include <glm/mat3x3.hpp>
#include <memory>
#include <string>

namespace bitsal {

/// Where a texture's pixels come from. A renderer calls `decode` on any thread, when a shader
/// first needs the pixels, so a map that no shader reads costs nothing. It may throw `Error`.
struct TextureSource {
    std::string name;
    std::function<Image()> decode;
};

/// A picture and how to read it. UV (0, 0) is its top left corner. The shader parameter that
/// receives it decides whether it holds sRGB color or data.
struct Texture {
    std::shared_ptr<const TextureSource> source;  ///< Null for no texture.
    Sampler sampler;
    int uv_set = 0;                ///< 0 or 1.
    glm::mat3 uv_transform{1.0f};  ///< Applied to (u, v, 1) before sampling.
};

/// A texture of pixels that are already in memory.
Texture make_texture(Image image, Sampler sampler = {});

}  // namespace bitsal
