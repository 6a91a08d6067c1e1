#include <bitsal/image.h>
#include <bitsal/texture.h>

#include <cmath>

namespace bitsal {

double linear_from_srgb(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

double srgb_from_linear(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

Texture make_texture(Image image, Sampler sampler) {
    TextureSource source{"texture in memory", [image = std::move(image)] { return image; }};
    return {.source = std::make_shared<TextureSource>(std::move(source)), .sampler = sampler};
}

}  // namespace bitsal
