// A frame, from top to bottom. Each parallel loop hands out jobs that share nothing, so the picture
// is the same for any number of threads.
#include "frame/camera_choice.h"
#include "frame/outputs.h"
#include "frame/renderer_state.h"
#include "frame/views.h"
#include "scene/pose.h"

namespace bitsal {

const Frame& Renderer::render(const Scene& scene, const Settings& settings,
                              const Outputs& outputs) {
    State& state = *state_;
    state.frame.stages.clear();
    state.frame.serial_milliseconds = 0;
    state.last_lap = std::chrono::steady_clock::now();

    state.pose_geometry(scene, settings);
    state.plan_frame(scene, settings);
    state.draw_shadows_and_geometry();
    fill_varyings(state.draws.own_vertices, {&state.lights.lighting, state.draws.origin},
                  state.workers);
    state.draw_picture(settings, outputs);
    state.show_stage(settings, outputs);
    state.draw_geometry_outputs(settings, outputs);
    return state.frame;
}

/// Animation, skins, morphs and deformers; and, on first sight, meshlets and mipmaps.
void Renderer::State::pose_geometry(const Scene& scene, const Settings& settings) {
    validate(settings);
    update_pose(pose, scene, settings.time, settings.animation, workers);
    assets.begin_frame();
    materials.emplace(settings, options.simd, assets);
    draws.collect(scene, pose, *materials, assets, workers);
    screen_passes = materials->screen_passes();
    lap("scene");
    frame.missing = assets.prepare(workers);
    lap("prepare");
    draws.place({.time = static_cast<float>(settings.time)}, workers);
    frame.bounds = draws.bounds;
    lap("deform");
}

/// The camera, the order of the draws, and the lights.
void Renderer::State::plan_frame(const Scene& scene, const Settings& settings) {
    const int width = settings.width * settings.supersample;
    const int height = settings.height * settings.supersample;
    frame.camera = choose_camera(scene, pose, settings, draws);
    make_camera_mistakes(scene, settings);
    draws.order(frame.camera.view_from_world);
    const Subject subject(draws, frame.camera);
    lights.place(scene, pose, settings, subject, frame.camera, workers);
    view =
        make_view(draws, width, height, frame.camera.view_from_world, frame.camera.clip_from_view);
    view.scene = &lights.lighting;
    view.samples = settings.msaa;
    picture = make_picture(view, frame.camera, settings, subject.bounds);
    altered_draws.clear();
    make_view_mistakes(settings);
    if (settings.progress.triangles) {
        alter_draws(view).keep_first_triangles(*settings.progress.triangles);
    }
    lap("scene");
}

/// A shadow map is the same pipeline, with the light for a camera and depth for a picture.
void Renderer::State::draw_shadows_and_geometry() {
    // A few at a time: enough jobs to share out, without the bins of every light at once.
    constexpr std::size_t passes_at_once = 6;
    const std::span<const ShadowPass> all(lights.shadow_passes);
    for (std::size_t first = 0; first < all.size(); first += passes_at_once) {
        const std::span<const ShadowPass> passes =
            all.subspan(first, std::min(passes_at_once, all.size() - first));
        std::vector<const pipeline::View*> views;
        std::vector<std::pair<int, int>> tiles;
        for (const ShadowPass& pass : passes) {
            for (int tile = 0; tile < pass.view.tile_count(); ++tile) {
                tiles.emplace_back(views.size(), tile);
            }
            views.push_back(&pass.view);
        }
        run_geometry(camera_slot + 1, views);
        workers.for_each_in_stretches(tiles.size(), [&](std::size_t job, int worker) {
            const auto [pass, tile] = tiles[job];
            stages->draw_shadow_tile(camera_slot + 1 + pass, tile, passes[pass].depth, worker);
        });
        lap("shadows");
    }
    lights.clear_sun_borders();
    run_geometry(camera_slot, {{&view}});
    lap("geometry");
}

void Renderer::State::run_geometry(int first_slot, std::span<const pipeline::View* const> views) {
    for (std::size_t index = 0; index < views.size(); ++index) {
        stages->begin_view(first_slot + static_cast<int>(index), *views[index]);
    }
    const int meshlets = views[0]->draws->meshlet_count;
    const int per_job = std::clamp(meshlets / (16 * workers.count()), 16, 256) & -16;
    const std::size_t jobs_per_view = (meshlets + per_job - 1) / per_job;
    workers.for_each_in_stretches(views.size() * jobs_per_view, [&](std::size_t job, int worker) {
        const int first = static_cast<int>(job % jobs_per_view) * per_job;
        stages->run_geometry(first_slot + static_cast<int>(job / jobs_per_view), first,
                             std::min(first + per_job, meshlets), worker);
    });
}

void Renderer::State::draw_picture(const Settings& settings, const Outputs& outputs) {
    march_god_rays();
    ColorOutputs color(frame, settings, outputs);
    draw_color(color.targets());
    color.finish(workers);
    lap("color");
}

/// A tile's color needs the rays of the tiles around it, so what is visible is found first.
void Renderer::State::march_god_rays() {
    pipeline::GodRays& rays = picture.god_rays;
    if (rays.density == 0 || rays.scale == 1) {
        return;
    }
    picture.visibility_is_known = true;
    picture.keeps_distance = !screen_passes.empty();

    pipeline::RayGrid& grid = rays.grid;
    grid = {(view.width + rays.scale - 1) / rays.scale,
            (view.height + rays.scale - 1) / rays.scale};
    constexpr int border = pipeline::RayGrid::border;
    const std::size_t stride = grid.stride();
    const std::size_t plane_size = stride * (grid.height + 2 * border);
    // The borders are rays of no length, which match none.
    if (marched_rays.size() != 4 * plane_size ||
        blurred_rays.size() != stride * (grid.height + 1)) {
        marched_rays = Buffer<float>(4 * plane_size);
        blurred_rays = Buffer<shading::Float4>(stride * (grid.height + 1));
    }
    for (std::size_t plane = 0; plane < 4; ++plane) {
        grid.marched[plane] = &marched_rays[plane * plane_size + border * stride + border];
    }
    grid.blurred = blurred_rays.data();

    workers.for_each_in_stretches(view.tile_count(), [&](std::size_t tile, int worker) {
        stages->march_tile(camera_slot, static_cast<int>(tile), picture, worker);
    });
    constexpr int rows_per_job = 16;
    workers.for_each_in_stretches(
        (grid.height + rows_per_job - 1) / rows_per_job, [&](std::size_t job, int worker) {
            const int first = static_cast<int>(job) * rows_per_job;
            for (int row = first; row < std::min(first + rows_per_job, grid.height); ++row) {
                stages->blur_rays(grid, row, worker);
            }
        });
    lap("god-rays");
}

shading::Screen Renderer::State::screen_before(std::size_t pass) const {
    return {view.width,
            view.height,
            screen_color[pass % screen_color.size()].data(),
            picture.background,
            screen_distance.data(),
            picture.rays};
}

/// Each screen pass reads what the step before it wrote, and the last step writes `targets`.
void Renderer::State::draw_color(const pipeline::Targets& targets) {
    const std::size_t pixels = static_cast<std::size_t>(view.width) * view.height;
    const auto targets_of = [&](std::size_t step) {
        if (step == screen_passes.size()) {
            return targets;
        }
        Buffer<shading::Float4>& color = screen_color[step % screen_color.size()];
        color.resize(pixels);
        screen_distance.resize(pixels);
        return pipeline::Targets{.raw = color.data(),
                                 .distance = step == 0 ? screen_distance.data() : nullptr};
    };
    picture.targets = targets_of(0);
    workers.for_each_in_stretches(view.tile_count(), [&](std::size_t tile, int worker) {
        stages->draw_tile(camera_slot, static_cast<int>(tile), picture, worker);
    });
    for (std::size_t pass = 0; pass < screen_passes.size(); ++pass) {
        const shading::Screen screen = screen_before(pass);
        picture.targets = targets_of(pass + 1);
        workers.for_each_in_stretches(view.tile_count(), [&](std::size_t tile, int worker) {
            stages->draw_screen_tile(camera_slot, static_cast<int>(tile), picture,
                                     screen_passes[pass], screen, worker);
        });
    }
}

}  // namespace bitsal
