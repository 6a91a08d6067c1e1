// Prefiltering. In: the light from every direction. Out: what a matte surface shows of it, as nine
// spherical harmonics, and what a glossy one shows, as one blurred map for each of six roughnesses.
// It uses only exactly rounded operations in a fixed order, so it gives the same bits everywhere.
#include "prepare/environment.h"

#include <algorithm>
#include <array>
#include <bit>
#include <glm/common.hpp>
#include <numbers>

#include "prepare/environment_map.h"
#include "prepare/vectors.h"

namespace bitsal {
namespace {

using shading::Environment;

/// A square of the map, taken as one light.
struct SkyPatch {
    glm::vec3 middle{0};
    float solid_angle = 0;
    /// Where its light is centered, which keeps a sun in its place however large the patch is.
    glm::vec3 focus{0};
    glm::vec3 light{0};  ///< Times the solid angle.
};

float patch_weight(const SkyPatch& patch) { return patch.light.r + patch.light.g + patch.light.b; }

/// In radians, roughly: the square root of its share of the sphere.
float patch_width(int patches_a_side) { return 3.5f / static_cast<float>(patches_a_side); }

/// A quadtree: level n has 2^n x 2^n patches, and the last has one for each cell of the map.
using SkyPatches = std::vector<std::vector<SkyPatch>>;

std::size_t child_patch(int depth, std::size_t parent, std::size_t child) {
    const std::size_t column = parent & ((1U << depth) - 1);
    return ((2 * (parent >> depth) + child / 2) << (depth + 1)) + 2 * column + child % 2;
}

SkyPatches gather_patches(const EnvironmentMap& map) {
    SkyPatches levels(std::bit_width(static_cast<unsigned>(map.size)));
    const float cell_area = 4.0f / static_cast<float>(map.size * map.size);
    levels.back().reserve(map.colors.size());
    for (int row = 0; row < map.size; ++row) {
        for (int column = 0; column < map.size; ++column) {
            const glm::vec3 point = map.point(glm::vec2(column, row) + 0.5f);
            const float nearness = 1 / glm::length(point);
            const float solid_angle = cell_area * nearness * nearness * nearness;
            const glm::vec3* top = &map.colors[map.index(column, row)];
            const glm::vec3* bottom = &map.colors[map.index(column, row + 1)];
            levels.back().push_back(
                {point * nearness, solid_angle, point * nearness,
                 (top[0] + top[1] + bottom[0] + bottom[1]) * (solid_angle / 4)});
        }
    }
    for (int depth = static_cast<int>(levels.size()) - 2; depth >= 0; --depth) {
        levels[depth].resize(std::size_t{1} << (2 * depth));
        for (std::size_t index = 0; index < levels[depth].size(); ++index) {
            SkyPatch& patch = levels[depth][index];
            for (std::size_t child = 0; child < 4; ++child) {
                const SkyPatch& part = levels[depth + 1][child_patch(depth, index, child)];
                patch.middle += part.middle * part.solid_angle;
                patch.solid_angle += part.solid_angle;
                patch.focus += part.focus * patch_weight(part);
                patch.light += part.light;
            }
            patch.middle = glm::normalize(patch.middle);
            const float length = glm::length(patch.focus);
            patch.focus = length > 0 ? patch.focus / length : patch.middle;
        }
    }
    return levels;
}

/// Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps".
void fit_harmonics(const std::vector<SkyPatch>& patches, Environment& environment) {
    // Each term's normalization, squared, times what a cosine lobe keeps of it: 1, 2/3 or 1/4.
    constexpr std::array<double, 9> scales{1, 2, 2, 2, 3.75, 3.75, 3.75, 15.0 / 16, 5.0 / 16};
    std::array<glm::dvec3, 9> sums{};
    double sphere = 0;
    for (const SkyPatch& patch : patches) {
        const double x = patch.focus.x;
        const double y = patch.focus.y;
        const double z = patch.focus.z;
        const std::array terms{1.0, x, y, z, x * y, y * z, z * x, x * x - y * y, 3 * z * z - 1};
        for (std::size_t term = 0; term < terms.size(); ++term) {
            sums[term] += glm::dvec3(patch.light) * terms[term];
        }
        sphere += patch.solid_angle;
    }
    for (std::size_t term = 0; term < sums.size(); ++term) {
        environment.harmonics[term] = from_glm(glm::vec3(sums[term] * (scales[term] / sphere)));
    }
}

/// Blurs a block of a map's corners by GGX's lobe, as an eye along the normal sees it.
///
/// Every corner takes light from the whole sky. As in Barnes and Hut's method for gravity, only
/// the patches close by need to be small, so a few hundred stand for all the cells.
class LobeBlur {
public:
    static constexpr int side = 6;

    LobeBlur(const SkyPatches& sky, float roughness, EnvironmentMap& map, glm::ivec2 first)
        : sky_(sky),
          alpha_(roughness * roughness),
          detail_(std::max(0.7f * alpha_, patch_width(map.size))) {
        const auto corner = [&](int lane) {
            return glm::min(first + glm::ivec2(lane % side, lane / side), map.size);
        };
        center_ = glm::normalize(map.point(glm::vec2(corner(0) + corner(lanes - 1)) / 2.0f));
        for (int lane = 0; lane < lanes; ++lane) {
            const glm::vec3 direction = glm::normalize(map.point(corner(lane)));
            x_[lane] = direction.x;
            y_[lane] = direction.y;
            z_[lane] = direction.z;
            radius_ = std::max(radius_, glm::distance(direction, center_));
        }
        // The four quarters are too large to tell anything from their middles.
        for (std::size_t index = 0; index < sky[2].size(); ++index) {
            visit(2, index);
        }
        for (int lane = 0; lane < lanes; ++lane) {
            map.colors[map.index(corner(lane).x, corner(lane).y)] =
                glm::vec3(red_[lane], green_[lane], blue_[lane]) / total_[lane];
        }
    }

private:
    static constexpr int lanes = side * side;
    using Lanes = std::array<float, lanes>;

    void visit(int depth, std::size_t index) {
        const SkyPatch& patch = sky_[depth][index];
        const float width = patch_width(1 << depth);
        const float gap = glm::distance(patch.middle, center_) - radius_;
        if (gap - width > std::numbers::sqrt2_v<float>) {
            return;  // It is below the horizon.
        }
        const bool small_enough = width <= std::min(std::max(detail_, 0.45f * gap), 0.5f);
        if (small_enough || depth + 1 == static_cast<int>(sky_.size())) {
            add(patch);
            return;
        }
        for (std::size_t child = 0; child < 4; ++child) {
            visit(depth + 1, child_patch(depth, index, child));
        }
    }

    /// The weight is D(halfway) * cosine, without the constant that the total divides out.
    void add(const SkyPatch patch) {
        const float slope = (alpha_ * alpha_ - 1) / 2;
        for (int lane = 0; lane < lanes; ++lane) {
            const float cosine =
                x_[lane] * patch.focus.x + y_[lane] * patch.focus.y + z_[lane] * patch.focus.z;
            const float spread = (1 + cosine) * slope + 1;
            const float weight = (cosine + std::abs(cosine)) / (spread * spread);
            red_[lane] += weight * patch.light.r;
            green_[lane] += weight * patch.light.g;
            blue_[lane] += weight * patch.light.b;
            total_[lane] += weight * patch.solid_angle;
        }
    }

    const SkyPatches& sky_;
    float alpha_;
    float detail_;  ///< Neither the lobe nor the map can show anything narrower.
    glm::vec3 center_{0};
    float radius_ = 0;
    // One array a component, so that the compiler vectorizes `add`.
    Lanes x_{}, y_{}, z_{};
    Lanes red_{}, green_{}, blue_{}, total_{};
};

EnvironmentMap blur_map(const SkyPatches& sky, float roughness, int size, Workers& workers) {
    EnvironmentMap map(size);
    const int blocks = size / LobeBlur::side + 1;
    workers.for_each(blocks, [&](std::size_t row, int /*worker*/) {
        for (int column = 0; column < blocks; ++column) {
            LobeBlur(sky, roughness, map, glm::ivec2(column, row) * LobeBlur::side);
        }
    });
    return map;
}

std::uint32_t pack_shared_exponent(const glm::vec3& color) {
    const glm::vec3 units = glm::min(color / Environment::unit, 511 * 0x1p31f);
    // Adding the half that rounding will add keeps the largest channel below 512.
    const float largest = std::max({units.r, units.g, units.b, 256.0f}) * (1 + 0x1p-10f);
    const std::uint32_t exponent = (std::bit_cast<std::uint32_t>(largest) >> 23) - (127 + 8);
    const glm::uvec3 channels(
        glm::min(units * std::bit_cast<float>((127 - exponent) << 23) + 0.5f, 511.0f));
    return channels.r | channels.g << 9 | channels.b << 18 | exponent << 27;
}

void pack_cells(const EnvironmentMap& map, std::uint32_t* cell) {
    std::vector<std::uint32_t> words(map.colors.size());
    std::ranges::transform(map.colors, words.begin(), pack_shared_exponent);
    for (int row = 0; row < map.size; ++row) {
        for (int column = 0; column < map.size; ++column) {
            for (int corner = 0; corner < 4; ++corner) {
                *cell++ = words[map.index(column + corner % 2, row + corner / 2)];
            }
        }
    }
}

}  // namespace

const Environment& EnvironmentLight::prepare(const Settings& settings, float studio_brightness,
                                             Workers& workers) {
    const Source source{settings.environment, settings.up,
                        settings.environment ? 0 : studio_brightness};
    if (source == source_) {
        return environment_;
    }
    source_.reset();
    const EnvironmentMap sharp = source.picture ? map_picture(*source.picture, source.up, workers)
                                                : map_studio(source.up, studio_brightness);
    const SkyPatches sky = gather_patches(sharp);
    fit_harmonics(sky[6], environment_);

    int cell_count = 0;
    for (int level = 0; level < Environment::level_count; ++level) {
        environment_.size[level] = std::max(sharp.size >> level, sharp.size / 8);
        environment_.first_cell[level] = cell_count;
        cell_count += environment_.size[level] * environment_.size[level];
    }
    cells_.resize(std::size_t{4} * cell_count);
    environment_.cells = cells_.data();
    pack_cells(sharp, cells_.data());
    for (int level = 1; level < Environment::level_count; ++level) {
        const float roughness = static_cast<float>(level) / (Environment::level_count - 1);
        pack_cells(blur_map(sky, roughness, environment_.size[level], workers),
                   &cells_[std::size_t{4} * environment_.first_cell[level]]);
    }
    source_ = source;
    return environment_;
}

}  // namespace bitsal
