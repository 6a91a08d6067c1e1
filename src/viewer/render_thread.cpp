#include "viewer/render_thread.h"

#include <algorithm>

namespace bitsal::viewer {
namespace {

Settings draft_of(Settings settings, int divisor) {
    if (divisor == 1) {
        return settings;
    }
    settings.width = std::max(1, settings.width / divisor);
    settings.height = std::max(1, settings.height / divisor);
    settings.shadows = std::max(settings.shadows / divisor, std::min(settings.shadows, 256));
    settings.msaa = 1;
    settings.supersample = 1;
    if (auto& lens = settings.camera.intrinsics) {
        lens = {lens->fx / divisor, lens->fy / divisor, lens->cx / divisor, lens->cy / divisor};
    }
    return settings;
}

/// `Show::shadow_map` fits the map into the middle of the picture. This cuts it out again, with
/// about as many pixels as its panel has.
Image cut_out_map(const Image& image, glm::dvec2 map_size) {
    constexpr int panel_pixels = 400;
    const glm::dvec2 whole(image.width, image.height);
    const double scale = std::min(whole.x / map_size.x, whole.y / map_size.y);
    const glm::ivec2 size = glm::max(glm::round(map_size * scale), 1.0);
    const glm::ivec2 corner = (glm::ivec2(whole) - size) / 2;
    const int step = std::max(1, std::max(size.x, size.y) / panel_pixels);
    Image map{std::max(1, size.x / step), std::max(1, size.y / step)};
    for (std::ptrdiff_t y = 0; y < map.height; ++y) {
        const auto row = image.rgba.begin() + 4 * ((corner.y + y * step) * image.width + corner.x);
        for (std::ptrdiff_t x = 0; x < map.width; ++x) {
            map.rgba.insert(map.rgba.end(), row + 4 * x * step, row + 4 * x * step + 4);
        }
    }
    return map;
}

std::optional<Image> draw_ray_shadow_map(Renderer& renderer, Scene scene, Settings settings) {
    if (settings.god_rays.density == 0 || settings.shadows == 0) {
        return {};
    }
    // The stage shows the first light with shadows, which must be one that lights the fog.
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (auto& light = scene.node(id).light) {
            light->casts_shadows =
                light->casts_shadows && light->god_rays && light->type != LightType::point;
        }
    }
    settings.show = Show::shadow_map;
    return renderer.render(scene, settings).image;
}

bool descends_from(const Scene& scene, std::optional<NodeId> id, NodeId root) {
    while (id && *id != root) {
        id = scene.parent(*id);
    }
    return id.has_value();
}

}  // namespace

template <class Result>
void RenderThread::start(std::function<Result()> job, Receiver<Result> receiver) {
    busy_ = true;
    thread_ = std::jthread([this, job = std::move(job), receiver = std::move(receiver)] {
        std::function<void()> outcome;
        try {
            outcome = [receiver, result = std::make_shared<const Result>(job())] {
                receiver(result);
            };
        } catch (const std::exception& error) {
            outcome = [this, message = std::string(error.what())] { on_error_(message); };
        }
        inbox_.post([this, outcome = std::move(outcome)] {
            busy_ = false;
            outcome();
        });
    });
}

Renderer& RenderThread::take_renderer() {
    explainer_.reset();
    explained_shot_.reset();
    return renderer_;
}

void RenderThread::draw(Shot order, bool also_without_mistakes, Receiver<Shot> receiver) {
    const auto job = [this, shot = std::move(order), also_without_mistakes]() mutable {
        const Clock::time_point begin = Clock::now();
        Settings settings = draft_of(shot.settings, shot.divisor);
        shot.frame = take_renderer().render(*shot.scene, settings);
        if (also_without_mistakes && !settings.mistakes.empty()) {
            settings.mistakes.clear();
            shot.without_mistakes = renderer_.render(*shot.scene, settings).image;
        }
        shot.milliseconds = std::chrono::duration<double, std::milli>(Clock::now() - begin).count();
        return std::move(shot);
    };
    start<Shot>(job, std::move(receiver));
}

void RenderThread::inspect(std::shared_ptr<const Shot> shot, glm::ivec2 pixel,
                           Receiver<Inspection> receiver) {
    const auto job = [this, shot = std::move(shot), pixel] {
        if (explained_shot_ != shot) {
            Settings settings = shot->settings;
            settings.show = Show::final;
            settings.progress = {};
            shadow_map_ = draw_ray_shadow_map(take_renderer(), *shot->scene, settings);
            explainer_.emplace(renderer_, *shot->scene, settings);
            explained_shot_ = shot;
        }
        Inspection inspection{explainer_->pixel(pixel.x, pixel.y)};
        const std::vector<RayMarch>& marches = inspection.explanation.marches;
        for (const RayMarch& march : marches) {
            if (march.has_map && shadow_map_ && !inspection.mapped_march) {
                inspection.mapped_march = &march - marches.data();
                inspection.shadow_map = cut_out_map(*shadow_map_, march.map_size);
            }
        }
        return inspection;
    };
    start<Inspection>(job, std::move(receiver));
}

void RenderThread::measure(std::shared_ptr<const Shot> shot, std::optional<NodeId> root,
                           Receiver<Bounds> receiver) {
    const auto job = [this, shot = std::move(shot), root] {
        if (!root) {
            return shot->frame.bounds;
        }
        Scene scene = *shot->scene;
        for (NodeId id = 0; id < scene.size(); ++id) {
            if (!descends_from(scene, id, *root)) {
                scene.node(id).parts.clear();
            }
        }
        // A renderer forgets the meshes that a frame leaves out, so this one must be another.
        Bounds box = Renderer(renderer_.options()).bounds(scene, shot->settings);
        if (box.empty()) {
            const Pose pose = pose_scene(scene, shot->settings.time, shot->settings.animation);
            box.add(pose.world_from_local.at(*root)[3]);
        }
        return box;
    };
    start<Bounds>(job, std::move(receiver));
}

}  // namespace bitsal::viewer
