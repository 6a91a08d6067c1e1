#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <bitsal/patterns.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <string>

#include "scene/portable_math.h"

namespace bitsal {
namespace {

/// A search among the 255 steps is exact, and several times as fast as the power function.
std::uint8_t nearest_srgb_byte(float linear) {
    static const auto steps = [] {
        std::array<float, 255> halfway{};
        for (std::size_t i = 0; i < halfway.size(); ++i) {
            halfway[i] = static_cast<float>(linear_from_srgb((static_cast<double>(i) + 0.5) / 255));
        }
        return halfway;
    }();
    unsigned byte = 0;
    for (unsigned bit = 128; bit > 0; bit /= 2) {
        byte += linear >= steps[byte + bit - 1] ? bit : 0;
    }
    return static_cast<std::uint8_t>(byte);
}

/// More cells than a texture has texels would show nothing, and could overflow.
glm::ivec2 usable_cells(const glm::ivec2& cells) { return glm::clamp(cells, 1, 1 << 16); }

/// Which cell `place` is in. A UV that is not finite is in the first.
glm::ivec2 cell_at(const glm::dvec2& place) {
    return {std::fmax(place.x, 0), std::fmax(place.y, 0)};
}

/// Random numbers for a cell of a grid that repeats. The cell may be one past the grid's end.
SeededRandom cell_random(const glm::ivec2& cell, const glm::ivec2& cells, std::uint64_t seed) {
    const std::uint64_t x = cell.x < cells.x ? cell.x : cell.x - cells.x;
    const std::uint64_t y = cell.y < cells.y ? cell.y : cell.y - cells.y;
    return SeededRandom(seed * 0x2545f4914f6cdd1d + y * cells.x + x);
}

/// Perlin's gradient noise, from -1 to 1. Each corner of a cell has a random slope, and a curve
/// that is level at both ends blends the four.
double noise_layer(const glm::dvec2& uv, const glm::ivec2& cells, std::uint64_t seed) {
    const glm::dvec2 place = glm::fract(uv) * glm::dvec2(cells);
    const glm::ivec2 cell = cell_at(place);
    const glm::dvec2 t = place - glm::dvec2(cell);
    const glm::dvec2 blend = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    const auto corner = [&](int x, int y) {
        SeededRandom random = cell_random(cell + glm::ivec2(x, y), cells, seed);
        const glm::dvec2 slope{random.between(-1, 1), random.between(-1, 1)};
        return glm::dot(slope, t - glm::dvec2(x, y));
    };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), blend.x),
                    glm::mix(corner(0, 1), corner(1, 1), blend.x), blend.y);
}

}  // namespace

Image paint(const Pattern& pattern, const glm::ivec2& size) {
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limits::texture_side) {
        throw Error("a texture's sides must be from 1 to " + std::to_string(limits::texture_side));
    }
    Image image{size.x, size.y};
    image.rgba.reserve(std::size_t{4} * size.x * size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::vec4 color = pattern((glm::dvec2(x, y) + 0.5) / glm::dvec2(size));
            for (int channel = 0; channel < 3; ++channel) {
                image.rgba.push_back(nearest_srgb_byte(color[channel]));
            }
            image.rgba.push_back(
                static_cast<std::uint8_t>(std::lround(std::clamp(color.a, 0.0f, 1.0f) * 255)));
        }
    }
    return image;
}

glm::vec4 Checker::operator()(const glm::dvec2& uv) const {
    if (colors.empty()) {
        throw Error("a checker needs at least one color");
    }
    const glm::ivec2 cell = cell_at(glm::fract(uv) * glm::dvec2(usable_cells(cells)));
    return colors[static_cast<std::size_t>(cell.x + cell.y) % colors.size()];
}

double Noise::value(const glm::dvec2& uv) const {
    double sum = 0;
    double total_weight = 0;
    for (int octave = 0; octave < std::clamp(octaves, 1, 12); ++octave) {
        const double weight = 1.0 / (1 << octave);
        // Shifting each layer keeps their grids from lining up.
        sum += weight * noise_layer(uv + 0.37 * octave, usable_cells(cells) * (1 << octave),
                                    std::uint64_t{seed} * 16 + octave);
        total_weight += weight;
    }
    // Sums are rarely far from zero, so they are stretched to use the whole ramp.
    return std::clamp(0.5 + sum / total_weight, 0.0, 1.0);
}

glm::vec4 Tiles::operator()(const glm::dvec2& uv) const {
    const glm::dvec2 cells(usable_cells(checker.cells));
    const double odd_row = glm::mod(std::floor(uv.y * cells.y), 2.0);
    const glm::dvec2 shifted = glm::fract(uv + glm::dvec2(odd_row * stagger / cells.x, 0));
    const glm::dvec2 place = shifted * cells;
    const glm::dvec2 to_edge = (0.5 - glm::abs(glm::fract(place) - 0.5)) / cells;
    if (std::min(to_edge.x, to_edge.y) * std::max(cells.x, cells.y) < gap / 2) {
        return grout;
    }
    const Noise spots{.ramp = {{}, {}}, .cells = cells * 4.0, .octaves = 2, .seed = seed};
    const double brightness =
        (1 + variation * cell_random(cell_at(place), cells, ~seed).between(-1, 1)) *
        (1 + mottle * (2 * spots.value(uv) - 1));
    return checker(shifted) * glm::vec4(brightness, brightness, brightness, 1);
}

glm::vec4 Gradient::operator()(const glm::dvec2& uv) const {
    if (direction == Direction::radial) {
        return ramp.at(2 * glm::length(uv - 0.5));
    }
    return ramp.at(direction == Direction::u ? uv.x : uv.y);
}

glm::vec4 Leaf::operator()(const glm::dvec2& uv) const {
    const double across = std::abs(uv.x - 0.5);
    const double along = (0.88 - uv.y) / 0.86;  // The blade runs from 0 to 1, above the stalk.
    const double t = std::clamp(along, 0.0, 1.0);
    const double blade = 1.05 * std::sqrt(t) * (1 - t) * (0.7 + 0.5 * t);
    const bool on_midrib = across < 0.014 * (1 - t) && uv.y < 0.98;
    const bool on_vein = glm::fract(6 * (along - 0.9 * across)) < 0.07;
    // The color goes on past the edge, so that filtering brings in no dark fringe.
    const glm::vec4 color = glm::mix(ramp.at(t), vein, on_midrib ? 1.0f : on_vein ? 0.4f : 0.0f);
    return {color.r, color.g, color.b, on_midrib || across < blade ? color.a : 0};
}

glm::vec4 Ripples::operator()(const glm::dvec2& uv) const {
    constexpr double step = 1e-6;
    const double height = noise.value(uv);
    const glm::dvec2 rise(noise.value(uv + glm::dvec2(step, 0)) - height,
                          noise.value(uv - glm::dvec2(0, step)) - height);  // V runs down.
    const glm::dvec2 slope = rise * (strength / step / std::max(noise.cells.x, noise.cells.y));
    const glm::dvec3 stored = 0.5 + 0.5 * glm::normalize(glm::dvec3(-slope, 1));
    // A normal map is data, so undo the encoding that `paint` applies to colors.
    return {linear_from_srgb(stored.x), linear_from_srgb(stored.y), linear_from_srgb(stored.z), 1};
}

}  // namespace bitsal
