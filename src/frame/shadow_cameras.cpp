#include "frame/shadow_cameras.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

namespace bitsal {
namespace {

/// The corners of the solid that a box and a frustum share: the points where three of their
/// twelve planes meet, and that are inside all the others.
std::vector<glm::dvec3> corners_in_sight(const Bounds& box, const glm::dmat4& clip_from_world) {
    const glm::dmat4 rows = glm::transpose(glm::translate(clip_from_world, box.center()));
    std::vector<glm::dvec4> planes{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                                   rows[3] - rows[1], rows[3] - rows[2], rows[2]};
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

/// The area of a draw's triangles that lie at `height` along `up`, and face that way.
double area_at(const pipeline::Draw& draw, const glm::dvec3& up, double height, double slack) {
    const pipeline::Geometry& geometry = *draw.geometry;
    double area = 0;
    for (std::ptrdiff_t triangle = 0; triangle < geometry.primitive_count; ++triangle) {
        const auto corner = [&](int index) {
            const auto [x, y, z] =
                geometry.vertices.packed[geometry.corners[3 * triangle + index]].position;
            return glm::dvec3(draw.world_from_local * glm::dvec4(x, y, z, 1));
        };
        const glm::dvec3 a = corner(0);
        const glm::dvec3 b = corner(1);
        const glm::dvec3 c = corner(2);
        if (std::min({glm::dot(a, up), glm::dot(b, up), glm::dot(c, up)}) >= height - slack) {
            area += glm::dot(glm::cross(b - a, c - a), up) / 2;
        }
    }
    return draw.mirrored ? -area : area;
}

/// A sheet or slab as wide as the scene, with the sun and the eye over it, hides all that it
/// shadows. Unlike a floor it may be thick, and things may be sunk into it.
bool is_ground(const pipeline::Draw& draw, const Bounds& box, const Bounds& scene,
               const glm::dvec3& to_sun, const glm::dvec3& eye) {
    // One thread looks at these in every frame.
    constexpr int most_triangles = 8192;
    if (draw.geometry->primitive_count > most_triangles || draw.pass->cuts_out()) {
        return false;
    }
    for (int axis = 0; axis < 3; ++axis) {
        glm::dvec3 up(0);
        up[axis] = to_sun[axis] > 0 ? 1 : -1;
        const double top = std::max(glm::dot(box.min, up), glm::dot(box.max, up));
        const double footprint = scene.size()[(axis + 1) % 3] * scene.size()[(axis + 2) % 3];
        glm::dvec3 to_box = glm::clamp(eye, box.min, box.max) - eye;
        to_box[axis] = 0;
        if (glm::dot(eye, up) > top && to_box == glm::dvec3(0) &&
            area_at(draw, up, top, 1e-6 * glm::length(box.size())) > 0.99999 * footprint) {
            return true;
        }
    }
    return false;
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

ShadowCameras sun_cameras(const glm::dvec3& to_sun, const SceneDraws& draws,
                          const Bounds& lit_region, const FrameCamera& camera, ShadowSize size) {
    const glm::dmat4 light_from_world =
        glm::translate(look_at(to_sun, glm::dvec3(0)), -draws.origin);
    Bounds casters;
    Bounds shadowing;
    for (std::size_t index = 0; index < draws.list.draws.size(); ++index) {
        const pipeline::Draw& draw = draws.list.draws[index];
        if (const Bounds& box = draws.draw_bounds[index]; draw.pass->shadow_cull && !box.empty()) {
            const Bounds from_sun = box.transformed(light_from_world);
            casters.add(from_sun);
            // A wide ground would spread the map so thin that small things lost their shadows.
            if (!is_floor(box, lit_region, to_sun) &&
                (camera.lens.ortho || !is_ground(draw, box, lit_region, to_sun, camera.eye))) {
                shadowing.add(from_sun);
            }
        }
    }
    Bounds seen;
    for (const glm::dvec3& corner :
         corners_in_sight(lit_region, camera.clip_from_view * camera.view_from_world)) {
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
    return {.position = glm::inverse(view_from_world)[3],
            .view_from_world = {view_from_world},
            .clip_from_view = orthographic(texels.y * texel, texels.x / texels.y, 0,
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
