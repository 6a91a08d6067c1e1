#include "frame/shadow_cameras.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

#include "prepare/vectors.h"

namespace bitsal {
namespace {

/// The corners of the solid that a box and a frustum share: the points where three of their
/// planes meet, and that are inside all the others.
std::vector<glm::dvec3> corners_in_sight(const LitRegion& lit, const FrameCamera& camera) {
    const Bounds& box = lit.box;
    const glm::dmat4 clip_from_world = camera.clip_from_view * camera.view_from_world;
    const glm::dmat4 rows = glm::transpose(glm::translate(clip_from_world, box.center()));
    std::vector<glm::dvec4> planes{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                                   rows[3] - rows[1], rows[3] - rows[2], rows[2]};
    if (std::isfinite(lit.range)) {
        const glm::dmat4 view_from_box = glm::translate(camera.view_from_world, box.center());
        planes.push_back(glm::transpose(view_from_box)[2] + glm::dvec4(0, 0, 0, lit.range));
    }
    // An infinite far plane has no normal.
    std::erase_if(planes,
                  [](const glm::dvec4& plane) { return glm::dvec3(plane) == glm::dvec3(0); });
    for (glm::dvec4& plane : planes) {
        plane /= glm::length(glm::dvec3(plane));
    }
    for (int side = 0; side < 6; ++side) {
        glm::dvec4 plane(0, 0, 0, box.size()[side / 2] / 2);
        plane[side / 2] = side % 2 == 0 ? 1 : -1;
        planes.push_back(plane);
    }
    const double slack = 1e-7 * glm::length(box.size());
    std::vector<glm::dvec3> corners;
    for (std::size_t a = 0; a < planes.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            for (std::size_t c = 0; c < b; ++c) {
                const glm::dmat3 normals =
                    glm::transpose(glm::dmat3(planes[a], planes[b], planes[c]));
                const glm::dvec3 point =
                    glm::inverse(normals) * -glm::dvec3(planes[a].w, planes[b].w, planes[c].w);
                const auto holds = [&](const glm::dvec4& plane) {
                    return glm::dot(plane, glm::dvec4(point, 1)) >= -slack;
                };
                if (std::ranges::all_of(planes, holds)) {
                    corners.push_back(point + box.center());
                }
            }
        }
    }
    return corners;
}

/// A flat floor, with all else on the sun's side of it, shadows nothing however wide it is.
bool is_floor(const Bounds& box, const Bounds& scene, const glm::dvec3& to_sun) {
    for (int axis = 0; axis < 3; ++axis) {
        const double depth =
            to_sun[axis] > 0 ? box.max[axis] - scene.min[axis] : scene.max[axis] - box.min[axis];
        if (depth <= 1e-9 * glm::length(box.size())) {
            return true;
        }
    }
    return false;
}

/// False for a flat or a convex mesh. A large one that is not flat is not looked at.
bool may_shadow_itself(const pipeline::Geometry& geometry) {
    const glm::dvec3 size = box_of(geometry.meshlets).size();
    const double slack = 1e-6 * glm::length(size);
    if (std::min({size.x, size.y, size.z}) <= slack) {
        return false;
    }
    constexpr int most_triangles = 512;
    if (geometry.primitive_count > most_triangles || geometry.topology != Topology::triangles) {
        return true;
    }
    std::vector<glm::dvec3> corners;
    const std::span vertices(geometry.corners, std::size_t{3} * geometry.primitive_count);
    corners.reserve(vertices.size());
    for (const std::int32_t vertex : vertices) {
        corners.emplace_back(to_glm(geometry.vertices.packed[vertex].position));
    }
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const glm::dvec3& a = corners[first];
        const glm::dvec3 normal = glm::cross(corners[first + 1] - a, corners[first + 2] - a);
        const double limit = glm::dot(normal, a) + slack * glm::length(normal);
        if (std::ranges::any_of(corners, [&](const glm::dvec3& corner) {
                return glm::dot(normal, corner) > limit && is_finite(corner);
            })) {
            return true;
        }
    }
    return false;
}

/// Whether `box` is as wide as the fog, with the eye on the sun's side of it.
bool hides_fog_behind(const Bounds& box, const Bounds& fog, const glm::dvec3& to_sun,
                      const glm::dvec3& eye) {
    for (int axis = 0; axis < 3; ++axis) {
        const auto spans = [&](int across) {
            return box.size()[across % 3] >= 0.999 * fog.size()[across % 3];
        };
        if (spans(axis + 1) && spans(axis + 2) &&
            (to_sun[axis] > 0 ? eye[axis] > box.max[axis] : eye[axis] < box.min[axis])) {
            return true;
        }
    }
    return false;
}

/// Boxes as the sun sees them.
struct ShadowReach {
    Bounds casters;
    Bounds shadows;  ///< Every shadow lies within its x and y.
};

/// A wide ground would spread the map so thin that small things lost their shadows. But a shadow
/// between two draws is inside the outline of both, so the widest caster need not count.
ShadowReach shadow_reach(const Subject& subject, const glm::dmat4& light_from_world,
                         const LitRegion& lit, const glm::dvec3& to_sun, const glm::dvec3& eye) {
    const std::vector<pipeline::Draw>& list = subject.draws.list.draws;
    const auto casts = [&](std::size_t index) {
        return list[index].pass->shadow_cull && !is_floor(subject.box_of(index), lit.box, to_sun);
    };
    std::size_t widest = list.size();
    double widest_size = 0;
    for (std::size_t index = 0; index < list.size(); ++index) {
        const Bounds& box = subject.box_of(index);
        if (const double size = glm::dot(box.size(), box.size());
            !box.empty() && size > widest_size && casts(index)) {
            widest = index;
            widest_size = size;
        }
    }
    if (widest == list.size()) {
        return {};
    }
    const Bounds ground = subject.box_of(widest).transformed(light_from_world);
    ShadowReach reach{ground};
    Bounds receivers;
    for (std::size_t index = 0; index < list.size(); ++index) {
        if (index != widest) {
            const Bounds box = subject.box_of(index).transformed(light_from_world);
            (casts(index) ? reach.shadows : receivers).add(box);
            reach.casters.add(list[index].pass->shadow_cull ? box : Bounds{});
        }
    }
    // What is in fog receives shadows, and so does the ground itself, unless it is flat or convex.
    if ((lit.has_god_rays && !hides_fog_behind(subject.box_of(widest), lit.box, to_sun, eye)) ||
        subject.has_strays(widest) || may_shadow_itself(*list[widest].geometry)) {
        receivers = ground;
    }
    const Bounds shared{{glm::max(glm::dvec2(receivers.min), glm::dvec2(ground.min)), 0},
                        {glm::min(glm::dvec2(receivers.max), glm::dvec2(ground.max)), 0}};
    reach.shadows.add(shared.empty() ? Bounds{} : shared);
    return reach;
}

ShadowCameras perspective_cameras(const glm::dvec3& position, const Light& light,
                                  const Bounds& bounds, double slope, ShadowSize size) {
    const double reach = glm::distance(position, bounds.center()) + glm::length(bounds.size());
    const double widened = slope * size.side / std::max(size.side - 2 * size.margin, 1.0);
    // Nothing past the light's range needs a shadow, so nothing there is drawn.
    const double far = light.range.value_or(std::numeric_limits<double>::infinity());
    return {.position = position,
            .clip_from_view = perspective(glm::degrees(2 * std::atan(widened)), 1,
                                          1e-6 * std::min(reach, far), far),
            .width = size.side,
            .height = size.side,
            .texel_size = 2 * widened / size.side};
}

}  // namespace

ShadowCameras sun_cameras(const glm::dvec3& to_sun, const Subject& subject, const LitRegion& lit,
                          const FrameCamera& camera, ShadowSize size) {
    const glm::dmat4 light_from_world =
        glm::translate(look_at(to_sun, glm::dvec3(0)), -subject.draws.origin);
    const auto [casters, shadowing] =
        shadow_reach(subject, light_from_world, lit, to_sun, camera.eye);
    Bounds seen;
    for (const glm::dvec3& corner : corners_in_sight(lit, camera)) {
        seen.add(glm::dvec3(light_from_world * glm::dvec4(corner, 1)));
    }
    const glm::dvec2 low = glm::max(seen.min, shadowing.min);
    const glm::dvec2 extent = glm::dvec2(glm::min(seen.max, shadowing.max)) - low;
    if (!(extent.x > 0 && extent.y > 0)) {
        return {};
    }
    // Texels come in few sizes and lie on a fixed grid, so shadows hold still as the camera moves.
    const double needed =
        std::max(extent.x, extent.y) / std::max(size.side - 2 * size.margin - 1, 1.0);
    const double octave = std::ldexp(1, std::ilogb(needed));
    const double texel = std::ceil(needed / octave * 8) / 8 * octave;
    const glm::dvec2 corner = glm::floor(low / texel - size.margin) * texel;
    const glm::dvec2 texels =
        glm::min(glm::ceil((low + extent - corner) / texel + size.margin), glm::dvec2(size.side));

    const double padding = 0.01 * casters.size().z + 4 * size.margin * texel;
    const glm::dvec3 eye(corner + texels * texel / 2.0, casters.max.z + padding);
    const glm::dmat4 view_from_world = glm::translate(glm::dmat4(1), -eye) * light_from_world;
    // A stray between the sun and the subject still casts its shadow.
    const double near =
        subject.has_strays() ? std::min(-subject.depth_range(view_from_world).max.z, 0.0) : 0;
    return {.position = glm::inverse(view_from_world)[3],
            .view_from_world = {view_from_world},
            .clip_from_view = orthographic(texels.y * texel, texels.x / texels.y, near,
                                           casters.size().z + 2 * padding),
            .width = static_cast<int>(texels.x),
            .height = static_cast<int>(texels.y),
            .texel_size = texel};
}

ShadowCameras spot_cameras(const glm::dvec3& position, const glm::dvec3& direction,
                           const Light& light, const Bounds& bounds, ShadowSize size) {
    const double slope = std::tan(glm::radians(std::clamp(light.outer_angle, 0.1, 82.0)));
    ShadowCameras cameras = perspective_cameras(position, light, bounds, slope, size);
    cameras.view_from_world = {glm::translate(look_at(glm::dvec3(0), direction), -position)};
    return cameras;
}

ShadowCameras point_cameras(const glm::dvec3& position, const Light& light, const Bounds& bounds,
                            ShadowSize size) {
    size.side = std::max(size.side * 2 / 5, 4);
    ShadowCameras cameras = perspective_cameras(position, light, bounds, 1, size);
    // In the order, and with the axes, of `cube_face` in shading/shadow_filter.cpp.
    for (int face = 0; face < 6; ++face) {
        glm::dvec3 forward(0);
        glm::dvec3 up(0);
        forward[face / 2] = face % 2 == 0 ? 1 : -1;
        up[(face / 2 + 2) % 3] = 1;
        cameras.view_from_world.push_back(
            glm::translate(look_at(glm::dvec3(0), forward, up), -position));
    }
    return cameras;
}

}  // namespace bitsal
