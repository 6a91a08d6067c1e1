#include "inspect/replay.h"

#include <bitsal/error.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "modules/modules.h"

namespace bitsal {
namespace {

/// It is the frame that is explained, not a stage's picture that is painted over it.
Settings unpainted(Settings settings) {
    settings.show = Show::final;
    settings.progress.tiles.reset();
    return settings;
}

}  // namespace

Explainer::Explainer(Renderer& renderer, const Scene& scene, const Settings& settings)
    : replay_(std::make_unique<Replay>(renderer, *renderer.state_, scene, settings)) {}
Explainer::Explainer(Explainer&&) noexcept = default;
Explainer& Explainer::operator=(Explainer&&) noexcept = default;
Explainer::~Explainer() = default;

const Frame& Explainer::frame() const { return replay_->state.frame; }

Explainer::Replay::Replay(Renderer& renderer, Renderer::State& frame_state, const Scene& drawn,
                          Settings given)
    : state(frame_state), scene(drawn), settings(unpainted(std::move(given))) {
    // `Settings::shader` may be one more screen pass.
    state.screen_color.resize(std::max<std::size_t>(settings.screen_passes.size() + 1, 2));
    renderer.render(scene, settings);
    step_ = make_pipeline("step", 1);
    floats_.resize(static_cast<std::size_t>(state.view.width) * state.view.height);
    bytes_.resize(floats_.size());
}

std::vector<std::int32_t> Explainer::Replay::triangles_over(glm::ivec2 pixel, bool culls_faces) {
    int slot = Renderer::State::camera_slot;
    if (!culls_faces) {
        slot = Renderer::State::spare_slot;
        query_view_ = state.view;
        query_view_.scissor = {pixel.x, pixel.y, pixel.x, pixel.y};
        query_view_.culls_faces = false;
        state.run_geometry(slot, {{&query_view_}});
    }
    std::vector<std::int32_t> ids = state.stages->triangles_over(slot, pixel.x, pixel.y);
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

void Explainer::Replay::run_geometry(inspect::Excerpt& excerpt, inspect::Recorder& recorder) {
    excerpt.view.tracer = &recorder;
    recorder.excerpt = excerpt.view.draws;
    step_->begin_view(0, excerpt.view);
    for (int triangle = 0; triangle < excerpt.size(); ++triangle) {
        recorder.turn_to(triangle);
        step_->run_geometry(0, triangle, triangle + 1, 0);
    }
    recorder.turn_to(inspect::Event::whole_pixel);
}

pipeline::Picture Explainer::Replay::begin_pixel(inspect::Excerpt& excerpt, glm::ivec2 pixel,
                                                 inspect::Recorder& recorder) {
    excerpt.view.scissor = {pixel.x, pixel.y, pixel.x, pixel.y};
    run_geometry(excerpt, recorder);
    pipeline::Picture picture = state.picture;
    picture.visibility_is_known = false;
    picture.targets = {};
    return picture;
}

void Explainer::Replay::run_surfaces(inspect::Excerpt& excerpt, glm::ivec2 pixel,
                                     inspect::Recorder& recorder) {
    const pipeline::Picture picture = begin_pixel(excerpt, pixel, recorder);
    step_->draw_tile(0, state.view.tile_at(pixel.x, pixel.y), picture, 0);
}

std::pair<shading::Float4, std::int32_t> Explainer::Replay::run_pixel(inspect::Excerpt& excerpt,
                                                                      glm::ivec2 pixel,
                                                                      inspect::Recorder& recorder) {
    const int tile = state.view.tile_at(pixel.x, pixel.y);
    const std::size_t at = static_cast<std::size_t>(pixel.y) * state.view.width + pixel.x;
    const auto targets_of = [&](std::size_t step) {
        if (step < state.screen_passes.size()) {
            return pipeline::Targets{.raw = floats_.data()};
        }
        return settings.supersample > 1 ? pipeline::Targets{.display = floats_.data()}
                                        : pipeline::Targets{.image = bytes_.data()};
    };
    pipeline::Picture picture = begin_pixel(excerpt, pixel, recorder);
    picture.targets = targets_of(0);
    step_->draw_tile(0, tile, picture, 0);
    for (std::size_t pass = 0; pass < state.screen_passes.size(); ++pass) {
        // The pass reads the frame's own neighbors, around the pixel that was just replayed.
        state.screen_color[pass][at] = floats_[at];
        picture.targets = targets_of(pass + 1);
        recorder.turn_to(inspect::Event::whole_pixel);
        step_->draw_screen_tile(0, tile, picture,
                                state.materials->in_build(state.screen_passes[pass], "step"),
                                state.screen_before(pass), 0);
    }
    return {floats_[at], bytes_[at]};
}

std::optional<glm::ivec2> Explainer::Replay::run_shared_ray(const inspect::Recorder& earlier,
                                                            inspect::Recorder& recorder) {
    const std::vector<const inspect::Event*> cells = earlier.named("ray_cell");
    const auto weight = [](const inspect::Event* cell) { return cell->number("weight"); };
    const auto heaviest = std::ranges::max_element(cells, {}, weight);
    if (heaviest == cells.end() || weight(*heaviest) <= 0) {
        return {};
    }
    const int scale = state.picture.god_rays.scale;
    const glm::ivec2 pixel = glm::min(glm::ivec2((*heaviest)->vector("cell")) * scale + scale / 2,
                                      glm::ivec2(state.view.width, state.view.height) - 1);
    inspect::Excerpt excerpt(state, triangles_over(pixel, true), "step");
    const pipeline::Picture picture = begin_pixel(excerpt, pixel, recorder);
    step_->march_tile(0, state.view.tile_at(pixel.x, pixel.y), picture, 0);
    return pixel;
}

void Explainer::Replay::run_vertex_shaders(int draw, std::int32_t vertex,
                                           inspect::Recorder& recorder) {
    OwnVertices* own = state.draws.source(draw).own;
    if (own == nullptr) {
        return;
    }
    BoundPass pass = *own->pass;
    for (pipeline::BoundShader& deformer : pass.deformers) {
        deformer = state.materials->in_build(deformer, "step");
    }
    const auto [program, params] = state.materials->in_build(pass.state.surface, "step");
    const VertexContext context{&state.lights.lighting, state.draws.origin, &recorder};
    // These write into the frame's buffers the same bits that are there already.
    if (own->moves()) {
        const BoundPass* wide = std::exchange(own->pass, &pass);
        move_run(*own, context, vertex, vertex + 1);
        own->pass = wide;
    }
    if (program->vertex != nullptr) {
        program->vertex(params, vertex_batch(*own, context, vertex, vertex + 1));
    }
}

glm::ivec2 Explainer::Replay::middle_of(glm::ivec2 picture_pixel) const {
    if (picture_pixel !=
        glm::clamp(picture_pixel, {0, 0}, {settings.width - 1, settings.height - 1})) {
        throw Error(fmt::format("pixel {},{} is outside the picture, which runs from 0,0 to {},{}",
                                picture_pixel.x, picture_pixel.y, settings.width - 1,
                                settings.height - 1));
    }
    return picture_pixel * settings.supersample + settings.supersample / 2;
}

double Explainer::Replay::distance_of(double depth) const {
    const glm::dvec4 in_view =
        glm::inverse(state.frame.camera.clip_from_view) * glm::dvec4(0, 0, depth, 1);
    return depth > 0 ? -in_view.z / in_view.w : std::numeric_limits<double>::infinity();
}

}  // namespace bitsal
