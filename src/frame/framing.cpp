#include "frame/framing.h"

#include <bitsal/error.h>
#include <fmt/format.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

namespace bitsal {
namespace {

/// From the scene toward the eye: in front, to the right and above.
constexpr glm::dvec3 three_quarter_view(0.6, 0.45, 1);
/// How much of the picture's width or height the scene takes.
constexpr double frame_fill = 0.92;

std::optional<NodeId> camera_node(const Scene& scene, const std::string& name) {
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (scene.node(id).camera && (name.empty() || scene.node(id).name == name)) {
            return id;
        }
    }
    if (!name.empty()) {
        throw Error(fmt::format("the scene has no camera named \"{}\"", name));
    }
    return {};
}

Lens choose_lens(Lens lens, const CameraSettings& camera, int height) {
    if (camera.intrinsics) {
        lens = {glm::degrees(2 * std::atan(0.5 * height / camera.intrinsics->fy)),
                {},
                lens.near,
                lens.far};
    } else if (camera.ortho) {
        lens.ortho = camera.ortho;
    } else if (camera.fov) {
        lens = {*camera.fov, {}, lens.near, lens.far};
    }
    lens.near = camera.near ? camera.near : lens.near;
    lens.far = camera.far ? camera.far : lens.far;
    return lens;
}

/// How far a set of points reaches along each of the four outward normals of a frustum's sides,
/// with the origin at `center`. Pushing the sides in until they touch gives the nearest camera.
class FrustumFit {
public:
    FrustumFit(const glm::dmat3& view_from_world, const glm::dvec3& center, const glm::dvec2& slope)
        : rotation_(view_from_world), center_(center), slope_(slope) {}

    void add(const Bounds& box, const glm::dmat4& world_from_box) {
        if (box.empty()) {
            return;
        }
        const glm::dvec3 middle =
            rotation_ * (glm::dvec3(world_from_box * glm::dvec4(box.center(), 1)) - center_);
        const glm::dmat3 box_from_view = glm::transpose(rotation_ * glm::dmat3(world_from_box));
        for (int side = 0; side < 4; ++side) {
            glm::dvec3 normal(0, 0, slope_[side / 2]);
            normal[side / 2] = side % 2 == 0 ? 1 : -1;
            const double reach = glm::dot(normal, middle) +
                                 glm::dot(glm::abs(box_from_view * normal), box.size() * 0.5);
            reach_[side] = std::isfinite(reach) ? std::max(reach_[side], reach) : reach_[side];
        }
    }

    /// In view axes, from `center`.
    glm::dvec3 eye() const {
        return {(reach_[0] - reach_[1]) / 2, (reach_[2] - reach_[3]) / 2,
                std::max((reach_[0] + reach_[1]) / (2 * slope_.x),
                         (reach_[2] + reach_[3]) / (2 * slope_.y))};
    }

private:
    glm::dmat3 rotation_;
    glm::dvec3 center_;
    glm::dvec2 slope_;
    glm::dvec4 reach_{-std::numeric_limits<double>::infinity()};
};

void frame_scene(FrameCamera& camera, const Settings& settings, const SceneDraws& draws,
                 const Bounds& bounds) {
    const glm::dvec3 up = with_up_axis({0, 1, 0}, settings.up);
    const glm::dvec3 to_eye = glm::normalize(with_up_axis(three_quarter_view, settings.up));
    const double rise = std::tan(glm::radians(camera.lens.fov) / 2) * frame_fill;
    const glm::dvec2 slope(rise * settings.width / settings.height, rise);
    const double diagonal = glm::length(bounds.size());
    const double radius =
        diagonal > 0 ? diagonal / 2 : std::max(glm::length(bounds.center()) * 1e-3, 1.0);
    camera.target = settings.camera.target.value_or(bounds.center());
    if (settings.camera.target || settings.camera.frame_bounds || camera.lens.ortho ||
        diagonal == 0) {
        // A sphere fits from every side.
        const double narrower = std::min(slope.x, slope.y);
        const double reach = radius + glm::distance(camera.target, bounds.center());
        camera.eye =
            camera.target + to_eye * (reach * std::sqrt(1 + narrower * narrower) / narrower);
        return;
    }
    const glm::dmat3 turn(glm::rotate(glm::dmat4(1), glm::radians(settings.camera.orbit), up));
    const glm::dmat3 view_from_world(look_at(turn * to_eye, glm::dvec3(0), up));
    FrustumFit fit(view_from_world, bounds.center(), slope);
    // Meshlets' boxes hug a shape much better than one box does.
    const bool by_meshlet = draws.list.draws.size() <= 1000;
    for (std::size_t index = 0; index < draws.list.draws.size(); ++index) {
        const pipeline::Draw& draw = draws.list.draws[index];
        for (std::size_t meshlet = 0; by_meshlet && meshlet < draw.geometry->meshlets.list.size();
             ++meshlet) {
            fit.add(box_of(draw.geometry->meshlets.bounds[meshlet]), draw.world_from_local);
        }
        if (!by_meshlet) {
            fit.add(draws.draw_bounds[index], glm::dmat4(1));
        }
    }
    // The orbit is applied afterwards, about the target, so it is taken out again here.
    camera.target =
        bounds.center() + glm::transpose(view_from_world) * glm::dvec3(fit.eye().x, fit.eye().y, 0);
    camera.eye = camera.target + to_eye * std::max(fit.eye().z, 1e-3 * radius);
}

/// Reversed float depth is as precise with a tiny near and an infinite far as with any others.
void choose_depth_range(FrameCamera& camera, const Bounds& bounds) {
    const Bounds in_view = bounds.transformed(camera.view_from_world);
    const double nearest = -in_view.max.z;
    const double farthest = -in_view.min.z;
    const double size = std::max({std::abs(nearest), std::abs(farthest), 1e-30});
    Lens& lens = camera.lens;
    if (lens.ortho) {
        const double margin = 0.01 * (farthest - nearest) + 1e-4 * size;
        lens.near = lens.near.value_or(std::min(nearest, lens.far.value_or(nearest)) - margin);
        lens.far = lens.far.value_or(std::max(farthest, *lens.near) + margin);
    } else {
        lens.far = lens.far.value_or(std::numeric_limits<double>::infinity());
        if (!lens.near || *lens.near <= 0) {
            lens.near = std::min(std::max(nearest, 1e-9 * size), *lens.far) / 2;
        }
    }
    if (*lens.near >= *lens.far) {
        throw Error(fmt::format("the camera's near ({}) must be less than its far ({})", *lens.near,
                                *lens.far));
    }
}

glm::dmat4 projection(const Lens& lens, const Settings& settings) {
    const double aspect = static_cast<double>(settings.width) / settings.height;
    if (lens.ortho) {
        return orthographic(*lens.ortho, aspect, *lens.near, *lens.far);
    }
    glm::dmat4 clip_from_view = perspective(lens.fov, aspect, *lens.near, *lens.far);
    if (const auto& pinhole = settings.camera.intrinsics) {
        clip_from_view[0][0] = 2 * pinhole->fx / settings.width;
        clip_from_view[1][1] = 2 * pinhole->fy / settings.height;
        clip_from_view[2][0] = 1 - 2 * pinhole->cx / settings.width;
        clip_from_view[2][1] = 2 * pinhole->cy / settings.height - 1;
    }
    return clip_from_view;
}

}  // namespace

glm::dvec3 with_up_axis(const glm::dvec3& direction, UpAxis up) {
    return up == UpAxis::y ? direction : glm::dvec3(direction.x, -direction.z, direction.y);
}

FrameCamera choose_camera(const Scene& scene, const Pose& pose, const Settings& settings,
                          const SceneDraws& draws) {
    const CameraSettings& given = settings.camera;
    const Bounds drawn = draws.bounds.empty() ? Bounds{glm::dvec3(0), glm::dvec3(0)} : draws.bounds;
    const Bounds bounds = given.frame_bounds.value_or(drawn);
    const glm::dvec3 up = with_up_axis({0, 1, 0}, settings.up);
    const bool may_use_node = !given.name.empty() || !(given.eye || given.view_from_world);
    const NodeId node =
        may_use_node ? camera_node(scene, given.name).value_or(scene.size()) : scene.size();
    const bool has_node = node < scene.size();
    FrameCamera camera;
    camera.lens = choose_lens(has_node ? *scene.node(node).camera : Lens{}, given, settings.height);

    std::optional<glm::dmat4> view = given.view_from_world;
    if (!view && has_node && !given.eye) {
        view = view_from_world(pose.world_from_local[node]);
    }
    if (view) {
        const glm::dmat4 world_from_view = glm::inverse(*view);
        const glm::dvec3 forward = -world_from_view[2];
        camera.eye = world_from_view[3];
        const double ahead = std::max(glm::dot(bounds.center() - camera.eye, forward),
                                      0.1 * glm::length(bounds.size()));
        camera.target = given.target.value_or(camera.eye + forward * (ahead > 0 ? ahead : 1));
    } else if (given.eye) {
        camera.eye = *given.eye;
        camera.target = given.target.value_or(bounds.center());
    } else {
        frame_scene(camera, settings, draws, bounds);
    }
    if (camera.eye == camera.target) {
        throw Error("the camera's eye is at its target, so it looks in no direction");
    }
    const bool keeps_own_view = view && (given.view_from_world || !given.target);
    camera.view_from_world = keeps_own_view ? *view : look_at(camera.eye, camera.target, up);
    if (given.orbit != 0) {
        const glm::dmat4 about_target = glm::translate(glm::dmat4(1), camera.target);
        const glm::dmat4 turn = glm::translate(
            glm::rotate(about_target, glm::radians(given.orbit), up), -camera.target);
        camera.eye = turn * glm::dvec4(camera.eye, 1);
        camera.view_from_world = camera.view_from_world * glm::inverse(turn);
    }
    choose_depth_range(camera, drawn);
    camera.clip_from_view = projection(camera.lens, settings);
    return camera;
}

}  // namespace bitsal
