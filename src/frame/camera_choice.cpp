#include "frame/camera_choice.h"

#include <bitsal/error.h>
#include <fmt/format.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

#include "frame/framing.h"
#include "frame/subject.h"

namespace bitsal {
namespace {

/// A portrait lens. From close enough to fill the frame, a wider one would distort the scene.
constexpr double framing_fov = 28;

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

double greatest_depth(const Bounds& in_view) {
    return std::max({std::abs(in_view.min.z), std::abs(in_view.max.z), 1e-30});
}

/// Orthographic depth is linear, so its precision depends on a close fit.
void fit_depth_range(FrameCamera& camera, const Subject& subject) {
    Bounds in_view{glm::dvec3(0), glm::dvec3(0)};
    Bounds range = in_view;
    if (!subject.bounds.empty()) {
        in_view = subject.bounds.transformed(camera.view_from_world);
        range = subject.depth_range(camera.view_from_world);
    }
    const double margin = 0.01 * in_view.size().z + 1e-4 * greatest_depth(in_view);
    Lens& lens = camera.lens;
    lens.near =
        lens.near.value_or(std::min(-range.max.z, lens.far.value_or(-range.max.z)) - margin);
    lens.far = lens.far.value_or(std::max(-range.min.z, *lens.near) + margin);
}

/// Reversed float depth is as precise with a tiny near and an infinite far as with any others.
void open_depth_range(Lens& lens, const Bounds& in_view) {
    lens.far = lens.far.value_or(std::numeric_limits<double>::infinity());
    if (!lens.near || *lens.near <= 0) {
        // One stray vertex can make the scene huge, and its box coarse. The rest must stay.
        const double surely_empty = -in_view.max.z - 1e-6 * glm::length(in_view.size());
        const double tiny = std::min(1e-9 * greatest_depth(in_view), 1e-3);
        lens.near = std::min(std::max(surely_empty, tiny), *lens.far) / 2;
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
    const Lens plain = given.eye || given.view_from_world ? Lens{} : Lens{.fov = framing_fov};
    camera.lens = choose_lens(has_node ? *scene.node(node).camera : plain, given, settings.height);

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
    if (camera.lens.ortho) {
        fit_depth_range(camera, Subject(draws, camera));
    } else {
        open_depth_range(camera.lens, drawn.transformed(camera.view_from_world));
    }
    if (*camera.lens.near >= *camera.lens.far) {
        throw Error(fmt::format("the camera's near ({}) must be less than its far ({})",
                                *camera.lens.near, *camera.lens.far));
    }
    camera.clip_from_view = projection(camera.lens, settings);
    return camera;
}

}  // namespace bitsal
