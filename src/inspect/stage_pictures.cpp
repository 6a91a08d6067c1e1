// `Settings::show`, `Progress::tiles` and `Frame::counts`: what a finished frame can tell of
// itself.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "inspect/stage_painter.h"
#include "prepare/vectors.h"

namespace bitsal::inspect {
namespace {

constexpr Paint untouched{120, 124, 132};

/// From cold at 0 to hot at the last step. It grows lighter all the way, so that it reads in gray.
constexpr Paint heat_steps[] = {{36, 52, 130},  {104, 52, 160}, {170, 56, 140},  {222, 84, 92},
                                {246, 134, 44}, {250, 196, 56}, {255, 244, 140}, {255, 255, 255}};
constexpr int hottest = std::size(heat_steps) - 1;

Paint heat(float step) {
    const float at = step > 0 ? std::min(step, float{hottest}) : 0;
    const int below = std::min(static_cast<int>(at), hottest - 1);
    return glm::mix(heat_steps[below], heat_steps[below + 1], at - static_cast<float>(below));
}

/// Paints `color_of(what the shader returned, pixel)` where a triangle was hit.
void paint_surfaces(const StagePainter& painter, const Redrawn& drawn, auto color_of) {
    painter.paint([&](std::size_t pixel) {
        return drawn.hit(pixel) ? color_of(to_glm(drawn.values[pixel]), pixel) : backdrop;
    });
}

/// The frame's tiles are those of the picture before supersampling shrinks it.
int tile_at(const StagePainter& painter, std::size_t pixel, int right = 0, int down = 0) {
    const Settings& settings = painter.settings;
    const auto tile = [&](std::size_t along, int moved) {
        return (static_cast<int>(along) + moved) * settings.supersample / pipeline::tile_size;
    };
    return tile(pixel / settings.width, down) * painter.state.view.tiles_across() +
           tile(pixel % settings.width, right);
}

void paint_tile_load(const StagePainter& painter) {
    std::vector<float> loads(painter.state.view.tile_count());
    for (std::size_t tile = 0; tile < loads.size(); ++tile) {
        loads[tile] = static_cast<float>(painter.state.stages->triangles_in_tile(
            Renderer::State::camera_slot, static_cast<int>(tile)));
    }
    const float most = std::max(std::ranges::max(loads), 1.0f);
    const auto color_of = [&](float load) {
        return load > 0 ? heat(std::sqrt(load / most) * (hottest - 1)) : backdrop * 2.0f;
    };
    const Redrawn drawn = painter.redraw(painter.surfaces());
    painter.paint([&](std::size_t pixel) {
        const int tile = tile_at(painter, pixel);
        if (tile != tile_at(painter, pixel, 1, 1)) {
            return backdrop;
        }
        return color_of(loads[tile]) * (drawn.hit(pixel) ? drawn.relief(pixel) : 0.7f);
    });
    float last = -1;
    for (const float part : {0.0f, 1 / 16.0f, 1 / 4.0f, 1 / 2.0f, 1.0f}) {
        if (const float load = std::ceil(part * most); std::exchange(last, load) != load) {
            painter.add_to_legend(color_of(load), fmt::format("{:.0f} in a tile", load));
        }
    }
}

/// Every fragment adds 1, whatever its depth or its alpha.
void paint_overdraw(const StagePainter& painter) {
    AlteredDraws draws = painter.surfaces({{".constant", 1.0f}});
    draws.change_passes([](pipeline::PassState& pass) {
        pass.blend = Blend::additive;
        pass.depth_compare = DepthCompare::always;
        pass.depth_write = false;
        pass.alpha_test = pass.cutout = {};
        pass.material.has_alpha = false;
    });
    const Redrawn drawn = painter.redraw(draws);
    painter.paint([&](std::size_t pixel) {
        const float layers = drawn.values[pixel].x;
        return layers > 0 ? heat(layers - 1) : backdrop;
    });
    for (int step = 0; step <= hottest; ++step) {
        painter.add_to_legend(heat_steps[step],
                              fmt::format("{}{}", step + 1, step == hottest ? " or more" : ""));
    }
}

void paint_triangle_ids(const StagePainter& painter) {
    const Redrawn drawn = painter.redraw(painter.surfaces({{".constant", 1.0f}}));
    paint_surfaces(painter, drawn, [&](const glm::vec4& /*value*/, std::size_t pixel) {
        // Multiples of the golden ratio put neighbors far apart.
        std::uint32_t bits = (static_cast<std::uint32_t>(drawn.ids[pixel]) + 1) * 0x9e3779b9U;
        bits = (bits ^ bits >> 15) * 0x9e3779b9U;
        return 60.0f + 0.75f * Paint(bits >> 24, (bits >> 16) & 255, (bits >> 8) & 255);
    });
}

void paint_depth(const StagePainter& painter) {
    const Redrawn drawn = painter.redraw(painter.surfaces({{".constant", 1.0f}}));
    paint_distances(painter, {drawn.distances.data(), drawn.distances.size()}, Paint(255),
                    Paint(48));
}

void paint_normals(const StagePainter& painter) {
    const auto color_of = [](const Paint& normal, std::size_t /*pixel*/ = 0) {
        return (normal + 1.0f) * 127.5f;
    };
    paint_surfaces(painter, painter.redraw(painter.surfaces({}, ".normal-output")), color_of);
    painter.add_to_legend(color_of({1, 0, 0}), "+X");
    painter.add_to_legend(color_of({0, 1, 0}), "+Y");
    painter.add_to_legend(color_of({0, 0, 1}), "+Z");
}

void paint_uvs(const StagePainter& painter) {
    const auto color_of = [](const glm::vec2& uv, std::size_t /*pixel*/ = 0) {
        const glm::vec2 squares = glm::floor(uv * 8.0f);
        return Paint(glm::fract(uv) * 255.0f, 60 + 140 * glm::fract((squares.x + squares.y) / 2));
    };
    paint_surfaces(painter, painter.redraw(painter.surfaces()), color_of);
    painter.add_to_legend(color_of({0, 0}), "u and v near 0");
    painter.add_to_legend(color_of({0.999f, 0}), "u near 1");
    painter.add_to_legend(color_of({0, 0.999f}), "v near 1");
}

void paint_mip_levels(const StagePainter& painter) {
    const Redrawn drawn = painter.redraw(painter.surfaces({{".mip_level", 1.0f}}));
    const bool has_mipmaps = !painter.settings.mistakes.contains(Mistake::no_mipmaps);
    paint_surfaces(painter, drawn, [&](const glm::vec4& value, std::size_t pixel) {
        const float last_level = value.y - 1;
        return last_level < 0 ? untouched * drawn.relief(pixel)
                              : heat(has_mipmaps ? std::min(std::floor(value.x), last_level) : 0);
    });
    for (int level = 0; level <= hottest; ++level) {
        painter.add_to_legend(heat_steps[level],
                              fmt::format("{}{}", level, level == hottest ? " or more" : ""));
    }
    painter.add_to_legend(untouched, "no base map");
}

/// The frame again, with every surface and the background black.
void paint_god_rays(const StagePainter& painter, const Outputs& outputs) {
    Renderer::State& state = painter.state;
    const pipeline::BoundShader black = state.materials->bind(".inspect", {{".constant", 0.0f}});
    state.materials->for_each_pass([&](BoundPass& pass) {
        pass.state.surface = black;
        pass.state.blend = pass.state.blend == Blend::multiply ? Blend::additive : pass.state.blend;
    });
    state.picture.sky.reset();
    state.picture.fog = {};
    state.picture.background = {};
    state.picture.transparent = false;
    state.screen_passes.clear();
    state.draw_picture(painter.settings, outputs);
    if (state.picture.god_rays.density == 0) {
        painter.add_to_legend(Paint(0), "god rays are off; --god-rays DENSITY turns them on");
    }
}

/// Tone mapping turns these into ordinary colors, so they are looked for before it.
void paint_bad_numbers(const StagePainter& painter) {
    Renderer::State& state = painter.state;
    const Buffer<shading::Float4> light(static_cast<std::size_t>(state.view.width) *
                                        state.view.height);
    state.march_god_rays();
    state.draw_color({.raw = light.data()});

    constexpr Paint nan_color{255, 0, 255};
    constexpr Paint infinite_color{0, 255, 255};
    const std::size_t side = painter.settings.supersample;
    const std::size_t width = painter.settings.width;
    painter.paint([&](std::size_t pixel) {
        glm::bvec2 found(false);
        for (std::size_t part = 0; part < side * side; ++part) {
            const std::size_t row = pixel / width * side + part / side;
            const glm::vec4 value =
                to_glm(light[(row * width + pixel % width) * side + part % side]);
            found.x |= glm::any(glm::isnan(value));
            found.y |= glm::any(glm::isinf(value));
        }
        const std::uint8_t* shown = &state.frame.image.rgba[4 * pixel];
        const Paint dimmed(static_cast<float>(shown[0] + 2 * shown[1] + shown[2]) / 8);
        return found.x ? nan_color : found.y ? infinite_color : dimmed;
    });
    for (const auto& [color, name] : {std::pair(nan_color, "NaN"), {infinite_color, "infinite"}}) {
        std::size_t count = 0;
        for (std::size_t at = 0; at < state.frame.image.rgba.size(); at += 4) {
            const std::uint8_t* shown = &state.frame.image.rgba[at];
            count += Paint(shown[0], shown[1], shown[2]) == color ? 1 : 0;
        }
        painter.add_to_legend(color, fmt::format("{} {}", count, name));
    }
}

void paint_stage(StagePainter painter, const Outputs& outputs) {
    switch (painter.settings.show) {
        // clang-format off
        case Show::vertices:    paint_skeleton(painter, Topology::points); break;
        case Show::wireframe:   paint_skeleton(painter, Topology::lines); break;
        case Show::frustum:     paint_frustum(painter); break;
        case Show::tiles:       paint_tile_load(painter); break;
        case Show::overdraw:    paint_overdraw(painter); break;
        case Show::triangles:   paint_triangle_ids(painter); break;
        case Show::depth:       paint_depth(painter); break;
        case Show::normals:     paint_normals(painter); break;
        case Show::uvs:         paint_uvs(painter); break;
        case Show::mip_level:   paint_mip_levels(painter); break;
        case Show::shadow_map:  paint_shadow_map(painter); break;
        case Show::shadow_term: paint_shadow_term(painter); break;
        case Show::god_rays:    paint_god_rays(painter, outputs); break;
        case Show::nan:         paint_bad_numbers(painter); break;
        case Show::final:       break;
            // clang-format on
    }
}

void hide_tiles_from(const StagePainter& painter, int first_hidden) {
    for (std::size_t pixel = 0; 4 * pixel < painter.state.frame.image.rgba.size(); ++pixel) {
        if (tile_at(painter, pixel) >= first_hidden) {
            painter.put(pixel, backdrop);
        }
    }
}

StageCounts count_stages(const Renderer::State& state) {
    const pipeline::Counts counted = state.stages->counts(Renderer::State::camera_slot);
    std::int64_t triangles = 0;
    for (const pipeline::Draw& draw : state.draws.list.draws) {
        triangles += draw.geometry->primitive_count;
    }
    return {.draws = std::ssize(state.draws.list.draws),
            .triangles = triangles,
            .vertices = counted.vertices,
            .assembled = counted.triangles,
            .outside = counted.outside,
            .clipped = counted.clipped,
            .facing_away = counted.facing_away,
            .binned = counted.binned,
            .tiles = state.view.tile_count(),
            .fragments = counted.fragments,
            .shadow_maps = std::ssize(state.lights.shadow_passes)};
}

}  // namespace
}  // namespace bitsal::inspect

void bitsal::Renderer::State::show_stage(const Settings& settings, const Outputs& outputs) {
    frame.counts = inspect::count_stages(*this);
    frame.legend.clear();
    const inspect::StagePainter painter(*this, settings);
    if (settings.show != Show::final) {
        inspect::paint_stage(painter, outputs);
        lap("show");
    }
    if (settings.progress.tiles) {
        inspect::hide_tiles_from(painter, *settings.progress.tiles);
    }
}
