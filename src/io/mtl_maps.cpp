#include "io/mtl_maps.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace bitsal::io {
namespace {

/// The numbers in a decoded `ScalarMap`.
class ScalarImage {
public:
    ScalarImage(Image image, std::optional<int> channel)
        : image_(std::move(image)), channel_(channel) {
        for (std::size_t i = 3; !channel_ && i < image_.rgba.size(); i += 4) {
            if (image_.rgba[i] != 255) {
                channel_ = 3;
            }
        }
    }

    explicit ScalarImage(const ScalarMap& map) : ScalarImage(map.source->decode(), map.channel) {}

    int width() const { return image_.width; }
    int height() const { return image_.height; }

    int at(int x, int y) const {
        const std::uint8_t* texel = &image_.rgba[(std::size_t{1} * y * width() + x) * 4];
        return channel_ ? texel[*channel_] : (texel[0] + 2 * texel[1] + texel[2]) / 4;
    }

private:
    Image image_;
    std::optional<int> channel_;
};

SharedSource derived_source(const std::string& name, std::function<Image()> decode) {
    return std::make_shared<TextureSource>(TextureSource{name, std::move(decode)});
}

/// The result has the larger picture's size; the smaller one's texels are repeated.
Image merge_channel(const Image& base, int channel, const ScalarImage& values) {
    const bool is_base_larger = base.width * base.height >= values.width() * values.height();
    const int width = is_base_larger ? base.width : values.width();
    const int height = is_base_larger ? base.height : values.height();
    Image merged{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    std::uint8_t* texel = merged.rgba.data();
    for (int y = 0; y < height; ++y) {
        const std::size_t base_row = std::size_t{1} * y * base.height / height * base.width;
        for (int x = 0; x < width; ++x, texel += 4) {
            std::memcpy(texel, &base.rgba[(base_row + x * base.width / width) * 4], 4);
            texel[channel] = values.at(x * values.width() / width, y * values.height() / height);
        }
    }
    return merged;
}

/// Normals point out of the surface on average, which is the color (128, 128, 255).
bool is_normal_map(const Image& image) {
    glm::dvec3 sum(0);
    double count = 0;
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
        const glm::dvec3 color(image.rgba[i], image.rgba[i + 1], image.rgba[i + 2]);
        // Bakers leave the unused parts black.
        count += color == glm::dvec3(0) ? 0 : 1;
        sum += color;
    }
    const glm::dvec3 mean = sum / std::max(count, 1.0);
    return std::abs(mean.r - 128) < 32 && std::abs(mean.g - 128) < 32 && mean.b > 192;
}

Image normals_from_heights(const ScalarImage& heights) {
    // The format gives no unit. Here white stands above black by this share of the picture's side.
    constexpr float relief = 1.0f / 256;
    const int width = heights.width();
    const int height = heights.height();
    Image normals{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height, 255)};
    std::uint8_t* texel = normals.rgba.data();
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x, texel += 4) {
            const int rise_right =
                heights.at((x + 1) % width, y) - heights.at((x + width - 1) % width, y);
            const int rise_up =
                heights.at(x, (y + height - 1) % height) - heights.at(x, (y + 1) % height);
            const glm::vec3 normal =
                glm::normalize(glm::vec3(-rise_right * width, -rise_up * height, 2 * 255 / relief));
            for (int c = 0; c < 3; ++c) {
                texel[c] = static_cast<std::uint8_t>(normal[c] * 127.5f + 128);
            }
        }
    }
    return normals;
}

}  // namespace

SharedSource with_channel(const SharedSource& base, int channel, const ScalarMap& values) {
    return derived_source((base ? base : values.source)->name, [=] {
        return merge_channel(base ? base->decode() : Image{1, 1, {255, 255, 255, 255}}, channel,
                             ScalarImage(values));
    });
}

bool is_translucent(const ScalarMap& opacity) {
    const ScalarImage values(opacity);
    std::size_t partial = 0;
    std::size_t clear = 0;
    for (int y = 0; y < values.height(); ++y) {
        for (int x = 0; x < values.width(); ++x) {
            const int value = values.at(x, y);
            clear += value < 16 ? 1 : 0;
            partial += value >= 16 && value < 240 ? 1 : 0;
        }
    }
    // The soft rim of a cutout is small beside the holes that it surrounds.
    return partial > clear;
}

SharedSource normals_from_bump(const ScalarMap& bump) {
    return derived_source(bump.source->name, [=] {
        Image image = bump.source->decode();
        if (is_normal_map(image)) {
            return image;
        }
        return normals_from_heights(ScalarImage(std::move(image), bump.channel));
    });
}

}  // namespace bitsal::io
