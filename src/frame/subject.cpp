#include "frame/subject.h"

#include <algorithm>
#include <array>
#include <glm/trigonometric.hpp>

#include "prepare/vectors.h"

namespace bitsal {
namespace {

/// A stray is this many times as far from the eye as the rest.
constexpr double stray_distance = 16;
// These are shares of the picture's area.
constexpr double speck_area = 1.0 / (512 * 512);
constexpr double all_specks_area = 8 * speck_area;
/// A stray vertex pulls its triangles out into needles, whose area is little for their length. The
/// corners of a wide floor do not.
constexpr double all_needles_area = 0.01;

double squared_length(const glm::dvec3& vector) { return glm::dot(vector, vector); }

}  // namespace

/// Distances from the eye, all squared.
class Subject::Viewpoint {
public:
    explicit Viewpoint(const FrameCamera& camera)
        : camera_(camera), slope_(2 * std::tan(glm::radians(camera.lens.fov) / 2)) {}

    double distance(const glm::dvec3& point) const { return squared_length(point - camera_.eye); }
    double nearest(const Bounds& box) const {
        return distance(glm::clamp(camera_.eye, box.min, box.max));
    }
    double farthest(const Bounds& box) const {
        return squared_length(glm::max(box.max - camera_.eye, camera_.eye - box.min));
    }
    static double far_beyond(double distance) { return stray_distance * stray_distance * distance; }
    bool may_hold_strays(const Bounds& box) const {
        return !box.empty() && farthest(box) > far_beyond(nearest(box));
    }

    /// The area that would fill the picture, at this place.
    double picture_area(const glm::dvec3& point) const {
        if (!camera_.lens.ortho) {
            return slope_ * slope_ * distance(point);
        }
        // Nothing shrinks with distance here. But what is beside the picture matters less and less,
        // and so does what is too deep for any depth buffer.
        const glm::dvec3 in_view = camera_.view_from_world * glm::dvec4(point, 1);
        return std::max(*camera_.lens.ortho * *camera_.lens.ortho,
                        squared_length(in_view * glm::dvec3(1, 1, 1e-3)));
    }

    /// The median for a few of the draw's vertices.
    double typical_distance(const pipeline::Draw& draw) const {
        const pipeline::Geometry& geometry = *draw.geometry;
        std::array<double, 31> distances{};
        for (std::size_t sample = 0; sample < distances.size(); ++sample) {
            const std::int32_t vertex =
                geometry.corners[sample * 3 * geometry.primitive_count / distances.size()];
            const double found =
                distance(draw.world_from_local *
                         glm::dvec4(to_glm(geometry.vertices.packed[vertex].position), 1));
            distances[sample] = std::isnan(found) ? std::numeric_limits<double>::infinity() : found;
        }
        std::ranges::nth_element(distances, distances.begin() + distances.size() / 2);
        return distances[distances.size() / 2];
    }

    /// The box of the draw's vertices within `limit`, if there are others and they are all strays.
    std::optional<Bounds> without_strays(const pipeline::Draw& draw, double limit) const {
        const pipeline::Meshlets& meshlets = draw.geometry->meshlets;
        Sorted sorted;
        for (std::size_t index = 0; index < meshlets.list.size(); ++index) {
            const Bounds box =
                bitsal::box_of(meshlets.bounds[index]).transformed(draw.world_from_local);
            if (box.empty() || farthest(box) <= limit) {
                sorted.rest.add(box);
                continue;
            }
            const pipeline::Meshlet& meshlet = meshlets.list[index];
            for (int at = 0; at < meshlet.triangle_count; ++at) {
                sort_primitive(draw, meshlets.triangle_numbers[meshlet.first_triangle + at], limit,
                               sorted);
            }
            if (sorted.specks > all_specks_area || sorted.needles > all_needles_area) {
                return {};
            }
        }
        return sorted.has_strays ? std::optional(sorted.rest) : std::nullopt;
    }

private:
    struct Sorted {
        Bounds rest;
        bool has_strays = false;
        double specks = 0;   ///< The area of the primitives that are beyond the limit.
        double needles = 0;  ///< And of those that cross it.
    };

    void sort_primitive(const pipeline::Draw& draw, std::size_t number, double limit,
                        Sorted& sorted) const {
        const pipeline::Geometry& geometry = *draw.geometry;
        std::array<glm::dvec3, 3> corners{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const glm::vec3 position =
                to_glm(geometry.vertices.packed[geometry.corners[3 * number + corner]].position);
            if (!is_finite(position)) {
                return;
            }
            corners[corner] = draw.world_from_local * glm::dvec4(position, 1);
        }
        std::ranges::sort(corners, {}, [&](const glm::dvec3& corner) { return distance(corner); });
        for (const glm::dvec3& corner : corners) {
            sorted.rest.add(distance(corner) <= limit ? Bounds{corner, corner} : Bounds{});
        }
        const auto& [first, second, last] = corners;
        if (distance(last) <= limit) {
            return;
        }
        sorted.has_strays = true;
        const double area = glm::length(glm::cross(second - first, last - first)) / 2;
        if (distance(first) <= limit) {
            sorted.needles += area / distance(last);
        } else {
            const bool is_triangle = geometry.topology == Topology::triangles;
            sorted.specks += is_triangle ? area / picture_area(first) : speck_area / 4;
        }
    }

    const FrameCamera& camera_;
    double slope_;
};

Subject::Subject(const SceneDraws& scene, const FrameCamera& camera)
    : draws(scene), bounds(scene.bounds) {
    const Viewpoint viewpoint(camera);
    if (!viewpoint.may_hold_strays(bounds)) {
        return;
    }
    trim_draws(viewpoint);
    drop_specks(viewpoint);
    if (has_strays()) {
        bounds = {};
        for (const Bounds& box : trimmed_) {
            bounds.add(box);
        }
    }
}

void Subject::trim_draws(const Viewpoint& viewpoint) {
    for (std::size_t index = 0; index < draws.list.draws.size(); ++index) {
        if (!viewpoint.may_hold_strays(box_of(index))) {
            continue;
        }
        const pipeline::Draw& draw = draws.list.draws[index];
        const double limit = Viewpoint::far_beyond(viewpoint.typical_distance(draw));
        if (viewpoint.farthest(box_of(index)) <= limit) {
            continue;
        }
        if (const std::optional<Bounds> rest = viewpoint.without_strays(draw, limit)) {
            trim(index, *rest);
        }
    }
}

/// Many specks together are no strays, but a crowd.
void Subject::drop_specks(const Viewpoint& viewpoint) {
    const auto area_of = [&](const Bounds& box) {
        return squared_length(box.size()) / 3 / viewpoint.picture_area(box.center());
    };
    double limit = 0;
    for (std::size_t index = 0; index < draws.list.draws.size(); ++index) {
        if (const Bounds& box = box_of(index); !box.empty() && area_of(box) > speck_area) {
            limit = std::max(limit, Viewpoint::far_beyond(viewpoint.distance(box.center())));
        }
    }
    if (limit == 0 || viewpoint.farthest(draws.bounds) <= limit) {
        return;
    }
    std::vector<std::size_t> specks;
    double area = 0;
    for (std::size_t index = 0; index < draws.list.draws.size(); ++index) {
        if (const Bounds& box = box_of(index); !box.empty() && viewpoint.nearest(box) > limit) {
            specks.push_back(index);
            area += area_of(box);
            if (area > all_specks_area) {
                return;
            }
        }
    }
    for (const std::size_t index : specks) {
        trim(index, {});
    }
}

void Subject::trim(std::size_t draw, const Bounds& box) {
    if (trimmed_.empty()) {
        trimmed_ = draws.draw_bounds;
    }
    trimmed_[draw] = box;
}

/// Reversed depth is precise near the far plane, so the near plane can go much farther out.
Bounds Subject::depth_range(const glm::dmat4& view_from_world) const {
    const Bounds all = draws.bounds.transformed(view_from_world);
    Bounds range = bounds.transformed(view_from_world);
    const double size = glm::length(bounds.size());
    range.min.z = std::clamp(all.min.z, range.min.z - 64 * size, range.min.z);
    range.max.z = std::clamp(all.max.z, range.max.z, range.max.z + 1e6 * size);
    return range;
}

}  // namespace bitsal
