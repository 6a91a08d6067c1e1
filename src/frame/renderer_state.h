// Everything that a renderer holds. After a frame, it is also all that went into that frame.
#pragma once

#include <bitsal/renderer.h>

#include <chrono>

#include "frame/altered_draws.h"
#include "frame/lights.h"
#include "frame/scene_draws.h"
#include "pipeline/pipeline.h"

namespace bitsal {

struct Renderer::State {
    /// The pipeline's bins that the camera uses. Shadow passes take those after it.
    static constexpr int camera_slot = 0;
    /// Free again once the shadow maps are drawn.
    static constexpr int spare_slot = camera_slot + 1;

    explicit State(const RendererOptions& given);

    // The steps of a frame. frame.cpp has them in order.
    void pose_geometry(const Scene& scene, const Settings& settings);
    void plan_frame(const Scene& scene, const Settings& settings);
    void draw_shadows_and_geometry();
    void draw_picture(const Settings& settings, const Outputs& outputs);
    void march_god_rays();
    void draw_color(const pipeline::Targets& targets);
    void draw_geometry_outputs(const Settings& settings, const Outputs& outputs);

    // These do nothing unless the settings ask. See mistakes.cpp and inspect/stage_pictures.cpp.
    void make_camera_mistakes(const Scene& scene, const Settings& settings);
    void make_view_mistakes(const Settings& settings);
    void show_stage(const Settings& settings, const Outputs& outputs);
    /// Gives a view a copy of its draws, which lasts for this frame.
    AlteredDraws& alter_draws(pipeline::View& altered_view);

    /// Stages 1 to 5 for views that have consecutive slots.
    void run_geometry(int first_slot, std::span<const pipeline::View* const> views);
    shading::Screen screen_before(std::size_t pass) const;
    /// Adds the time since the last lap to a stage.
    void lap(const std::string& stage);

    RendererOptions options;
    Workers workers;
    std::unique_ptr<pipeline::Pipeline> stages;
    Assets assets;

    Pose pose;
    std::optional<Materials> materials;
    SceneDraws draws;
    Lights lights;
    pipeline::View view;
    pipeline::Picture picture;
    std::vector<pipeline::BoundShader> screen_passes;
    std::deque<AlteredDraws> altered_draws;
    std::vector<shading::Light> altered_lights;

    Buffer<float> marched_rays;
    Buffer<shading::Float4> blurred_rays;
    /// What the screen passes read. They take turns with these; an `Explainer` gives each its own.
    std::vector<Buffer<shading::Float4>> screen_color{2};
    Buffer<float> screen_distance;

    Frame frame;
    std::chrono::steady_clock::time_point last_lap;
};

}  // namespace bitsal
