#include "frame/framing.h"

#include <algorithm>
#include <array>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

namespace bitsal {
namespace {

/// From the scene toward the eye: in front, to the right and above.
constexpr glm::dvec3 three_quarter_view(0.7, 0.5, 1);
/// How much of the picture's width or height the scene takes.
constexpr double frame_fill = 0.92;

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
                add(from_world * glm::dvec4(box.corner(corner), 1));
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

}  // namespace

glm::dvec3 with_up_axis(const glm::dvec3& direction, UpAxis up) {
    return up == UpAxis::y ? direction : glm::dvec3(direction.x, -direction.z, direction.y);
}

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

}  // namespace bitsal
