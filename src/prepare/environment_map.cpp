#include "prepare/environment_map.h"

#include <bitsal/error.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <span>

#include "scene/portable_math.h"

namespace bitsal {
namespace {

/// A glowing rectangle with soft edges, one unit away and facing the scene.
struct SoftBox {
    SoftBox(const glm::vec3& toward, const glm::vec2& half_size, const glm::vec3& light)
        : axis(glm::normalize(toward)), color(light) {
        const glm::vec3 level = glm::normalize(glm::cross({0, 1, 0}, axis));
        across = level / half_size.x;
        along = glm::cross(axis, level) / half_size.y;
    }

    glm::vec3 seen_along(const glm::vec3& direction) const {
        const float ahead = glm::dot(direction, axis);
        const glm::vec2 at = glm::abs(glm::vec2(dot(direction, across), dot(direction, along)));
        if (std::max(at.x, at.y) >= ahead) {
            return glm::vec3(0);
        }
        const glm::vec2 inside = glm::smoothstep(0.0f, 0.35f, 1.0f - at / ahead);
        return color * (inside.x * inside.y);
    }

    glm::vec3 axis;
    glm::vec3 across{0};
    glm::vec3 along{0};
    glm::vec3 color;
};

/// A metal shows nothing but what it mirrors, so the room has a horizon and lights on every side.
glm::vec3 studio_light(const glm::vec3& direction) {
    static const std::array boxes{
        SoftBox({-0.45f, 0.85f, 0.8f}, {0.42f, 0.32f}, glm::vec3(2.8f)),  // Key
        SoftBox({1, 0.3f, 0.25f}, {0.3f, 0.55f}, glm::vec3(1.3f)),        // Fill
        SoftBox({0.35f, 0.7f, -1}, {0.6f, 0.22f}, glm::vec3(2.2f)),       // Rim
        SoftBox({-1, 0.25f, -0.45f}, {0.22f, 0.55f}, glm::vec3(1.6f)),    // Kicker
    };
    const float walls = glm::mix(0.36f, 0.18f, std::max(direction.y, 0.0f));
    const float floor = glm::mix(0.08f, 0.2f, std::max(-direction.y, 0.0f));
    glm::vec3 light(glm::mix(floor, walls, glm::smoothstep(-0.2f, 0.05f, direction.y)));
    for (const SoftBox& box : boxes) {
        light += box.seen_along(direction);
    }
    return light;
}

/// Calls `add(pixel, weight)` for the pixels under a tent around the center of `sample`, one of
/// `samples` that span `pixels`. The pixels may be out of range, and the weights add up to 1.
void for_each_under_tent(int sample, int samples, int pixels, auto add) {
    const double step = static_cast<double>(pixels) / samples;
    const double center = (sample + 0.5) * step - 0.5;
    const double radius = std::max(step, 1.0);
    const auto first = static_cast<int>(std::ceil(center - radius));
    const auto last = static_cast<int>(std::floor(center + radius));
    double total = 0;
    for (int pixel = first; pixel <= last; ++pixel) {
        total += radius - std::abs(pixel - center);
    }
    for (int pixel = first; pixel <= last; ++pixel) {
        add(pixel, static_cast<float>((radius - std::abs(pixel - center)) / total));
    }
}

/// One row of the picture, as it would be at another size. Negative light and NaN are black.
void resample_row(const FloatImage& picture, int row, int rows, std::span<glm::vec3> out) {
    const std::size_t stride = static_cast<std::size_t>(picture.width) * picture.channels;
    std::vector<float> blended(stride);
    for_each_under_tent(row, rows, picture.height, [&](int y, float weight) {
        const float* values = &picture.values[std::clamp(y, 0, picture.height - 1) * stride];
        for (std::size_t index = 0; index < stride; ++index) {
            blended[index] += weight * std::min(std::max(0.0f, values[index]), 1e9f);
        }
    });
    const auto columns = static_cast<int>(out.size());
    for (int column = 0; column < columns; ++column) {
        for_each_under_tent(column, columns, picture.width, [&](int x, float weight) {
            const std::size_t wrapped = (x + picture.width) % picture.width;
            const float* pixel = &blended[wrapped * picture.channels];
            out[column] +=
                weight * (picture.channels < 3 ? glm::vec3(pixel[0])
                                               : glm::vec3(pixel[0], pixel[1], pixel[2]));
        });
    }
}

/// Of the corners that fold onto this one, the first.
std::size_t folded_index(const EnvironmentMap& map, int column, int row) {
    const auto nearer = [&](int at) { return std::min(at, map.size - at); };
    return map.index(nearer(row) == 0 ? nearer(column) : column,
                     nearer(column) == 0 ? nearer(row) : row);
}

}  // namespace

EnvironmentMap map_studio(UpAxis up, float brightness) {
    EnvironmentMap map(128);
    for (int row = 0; row <= map.size; ++row) {
        for (int column = 0; column <= map.size; ++column) {
            const glm::vec3 to = glm::normalize(map.point({column, row}));
            map.colors[map.index(column, row)] =
                brightness * studio_light(up == UpAxis::y ? to : glm::vec3(to.x, to.z, -to.y));
        }
    }
    return map;
}

/// Each pixel is shared out among the corners around it, rather than each corner looking a pixel
/// up. That way a sun of a few pixels is neither missed nor counted twice.
EnvironmentMap map_picture(const FloatImage& picture, UpAxis up, Workers& workers) {
    if (picture.width <= 0 || picture.height <= 0 || picture.channels <= 0 ||
        picture.values.size() !=
            static_cast<std::size_t>(picture.width) * picture.height * picture.channels) {
        throw Error("the environment must hold width x height x channels values, and not none");
    }
    EnvironmentMap map(256);
    const int rows = 2 * map.size;
    const std::size_t columns = 2 * static_cast<std::size_t>(rows);
    std::vector<glm::vec3> pixels(columns * rows);
    workers.for_each(rows, [&](std::size_t row, int /*worker*/) {
        resample_row(picture, static_cast<int>(row), rows, {&pixels[row * columns], columns});
    });

    std::vector<glm::vec2> compass(columns);
    for (std::size_t column = 0; column < columns; ++column) {
        compass[column] = unit_circle((static_cast<double>(column) + 0.5) * 180 / rows - 180);
    }
    std::vector<glm::vec4> sums(map.colors.size());
    for (int row = 0; row < rows; ++row) {
        const glm::vec2 from_zenith = unit_circle((row + 0.5) * 180 / rows);
        for (std::size_t column = 0; column < columns; ++column) {
            const glm::vec2 level = compass[column] * from_zenith.y;
            const glm::vec2 place =
                map.place(up == UpAxis::y ? glm::vec3(level.x, from_zenith.x, level.y)
                                          : glm::vec3(level.x, -level.y, from_zenith.x));
            const glm::ivec2 cell = glm::min(glm::ivec2(place), map.size - 1);
            const glm::vec2 part = place - glm::vec2(cell);
            // Pixels near the poles cover less of the sphere.
            const glm::vec4 light = glm::vec4(pixels[row * columns + column], 1) * from_zenith.y;
            for (int corner = 0; corner < 4; ++corner) {
                sums[folded_index(map, cell.x + corner % 2, cell.y + corner / 2)] +=
                    light * ((corner % 2 == 0 ? 1 - part.x : part.x) *
                             (corner / 2 == 0 ? 1 - part.y : part.y));
            }
        }
    }
    for (int row = 0; row <= map.size; ++row) {
        for (int column = 0; column <= map.size; ++column) {
            const glm::vec4& sum = sums[folded_index(map, column, row)];
            map.colors[map.index(column, row)] = glm::vec3(sum) / sum.w;
        }
    }
    return map;
}

}  // namespace bitsal
