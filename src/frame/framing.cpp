#include "frame/framing.h"

#include <bitsal/error.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

#include "frame/subject.h"

namespace bitsal {
namespace {

/// From the scene toward the eye: in front, to the right and above.
constexpr glm::dvec3 three_quarter_view(0.7, 0.5, 1);
/// A portrait lens. From close enough to fill the frame, a wider one would distort the scene.
constexpr double framing_fov = 28;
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

/// The sides of a frustum, pushed in until each touches the scene. Where they meet is the nearest
/// camera that sees it all. Points are in view axes, from `center`.
class FrustumFit {
public:
    FrustumFit(const SceneDraws& draws, const glm::dmat3& view_from_world, const glm::dvec3& center,
               const glm::dvec2& slope)
        : slope_(slope) {
        const glm::dmat4 from_world = glm::translate(glm::dmat4(view_from_world), -center);
        // In a crowd, each member's box is small enough.
        const bool by_vertex = draws.list.draws.size() <= 1000;
        for (std::size_t index = 0; index < draws.list.draws.size(); ++index) {
            const pipeline::Draw& draw = draws.list.draws[index];
            const Bounds& box = draws.draw_bounds[index];
            if (!sticks_out(box, from_world)) {
                continue;
            }
            if (by_vertex) {
                add(draw.geometry->meshlets, from_world * draw.world_from_local);
                continue;
            }
            for (int corner = 0; corner < 8; ++corner) {
                const glm::bvec3 high(corner & 1, corner & 2, corner & 4);
                add(from_world * glm::dvec4(glm::mix(box.min, box.max, high), 1));
            }
        }
    }

    /// How far back the eye must be for the scene to fit across, and for it to fit up and down.
    glm::dvec2 distances() const {
        return glm::dvec2(reach_[0] + reach_[1], reach_[2] + reach_[3]) / (2.0 * slope_);
    }

    glm::dvec2 middle() const { return {(reach_[0] - reach_[1]) / 2, (reach_[2] - reach_[3]) / 2}; }

    /// The slopes at which sides from an eye this far back would touch the same points.
    glm::dvec2 slopes_from(double distance) const {
        const auto slope = [&](int axis) {
            const glm::dvec3& one = touch_[2 * static_cast<std::size_t>(axis)];
            const glm::dvec3& other = touch_[2 * static_cast<std::size_t>(axis) + 1];
            const double found = (one[axis] - other[axis]) / (2 * distance - one.z - other.z);
            return found > 0 ? std::min(found, slope_[axis]) : slope_[axis];
        };
        return {slope(0), slope(1)};
    }

private:
    glm::dvec3 outward(int side) const {
        glm::dvec3 normal(0, 0, slope_[side / 2]);
        normal[side / 2] = side % 2 == 0 ? 1 : -1;
        return normal;
    }

    bool sticks_out(const Bounds& box, const glm::dmat4& from_box) const {
        const glm::dvec3 middle = from_box * glm::dvec4(box.center(), 1);
        for (int side = 0; side < 4 && !box.empty(); ++side) {
            const glm::dvec3 in_box_axes = outward(side) * glm::dmat3(from_box);
            if (glm::dot(outward(side), middle) + glm::dot(glm::abs(in_box_axes), box.size()) / 2 >
                reach_[side]) {
                return true;
            }
        }
        return false;
    }

    void add(const glm::dvec3& point) {
        for (int side = 0; side < 4; ++side) {
            const double reach = glm::dot(outward(side), point);
            if (reach > reach_[side] && std::isfinite(reach)) {
                reach_[side] = reach;
                touch_[side] = point;
            }
        }
    }

    /// A sparse first round pushes the sides far enough out that most meshlets need only a glance.
    void add(const pipeline::Meshlets& meshlets, const glm::dmat4& from_local) {
        for (const std::size_t step : {32, 1}) {
            for (std::size_t index = 0; index < meshlets.list.size(); index += step) {
                if (!sticks_out(box_of(meshlets.bounds[index]), from_local)) {
                    continue;
                }
                const pipeline::Meshlet& meshlet = meshlets.list[index];
                const auto& [x, y, z] = meshlets.position;
                for (int vertex = meshlet.first_vertex;
                     vertex < meshlet.first_vertex + meshlet.vertex_count; ++vertex) {
                    add(from_local * glm::dvec4(x[vertex], y[vertex], z[vertex], 1));
                }
            }
        }
    }

    glm::dvec2 slope_;
    glm::dvec4 reach_{-std::numeric_limits<double>::infinity()};
    std::array<glm::dvec3, 4> touch_{};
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
    const FrustumFit widest(draws, view_from_world, bounds.center(), slope);
    const double distance = std::max({widest.distances().x, widest.distances().y, 1e-3 * radius});
    // One way there is room to spare. Narrowing the frustum that way shares the room out evenly.
    const FrustumFit snug(draws, view_from_world, bounds.center(), widest.slopes_from(distance));
    const glm::dvec2 room = (distance - widest.distances()) * slope;
    const glm::dvec2 aim =
        glm::clamp(snug.middle(), widest.middle() - room, widest.middle() + room);
    // The orbit is applied afterwards, about the target, so it is taken out again here.
    camera.target = bounds.center() + glm::transpose(view_from_world) * glm::dvec3(aim, 0);
    camera.eye = camera.target + to_eye * distance;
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
