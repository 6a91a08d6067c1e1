// Shapes that are a profile spun about the Y axis.
#include <bitsal/error.h>
#include <bitsal/shapes.h>
#include <bitsal/transform.h>

#include <algorithm>

#include "scene/mesh_grid.h"
#include "scene/portable_math.h"

namespace bitsal {
namespace {

/// Both are (radius, y).
struct ProfilePoint {
    glm::dvec2 position;
    glm::dvec2 normal;
};

using Profile = std::vector<ProfilePoint>;

/// The seam is at the back. V follows the length of the profile, so that textures stretch evenly.
Mesh spin_profile(const Profile& profile, int segments) {
    std::vector<double> distances{0};
    for (std::size_t i = 1; i < profile.size(); ++i) {
        distances.push_back(distances.back() +
                            glm::distance(profile[i - 1].position, profile[i].position));
    }
    if (segments < 3 || distances.back() == 0) {
        throw Error("a round shape needs 3 segments around, and a profile of some length");
    }
    Mesh mesh;
    add_grid(mesh, {segments, profile.size() - 1}, [&](const glm::ivec2& at) {
        const double u = static_cast<double>(at.x) / segments;
        const glm::dvec2 outward = -unit_circle(360 * u);
        const auto spun = [&](const glm::dvec2& flat) {
            return glm::dvec3(flat.x * outward.y, flat.y, flat.x * outward.x);
        };
        const ProfilePoint& point = profile[at.y];
        return GridVertex{
            spun(point.position), spun(point.normal), {u, 1 - distances[at.y] / distances.back()}};
    });
    return mesh;
}

void add_profile_arc(Profile& profile, const glm::dvec2& center, double radius, double from_degrees,
                     double sweep, int segments) {
    check_shape_vertices(segments);
    for (int i = 0; i <= segments; ++i) {
        const glm::dvec2 normal = unit_circle(from_degrees + sweep * i / std::max(segments, 1));
        profile.push_back({center + radius * normal, normal});
    }
}

/// Zero if the points are the same.
glm::dvec2 profile_normal(const glm::dvec2& from, const glm::dvec2& to) {
    return from == to ? glm::dvec2(0) : glm::normalize(glm::dvec2(to.y - from.y, from.x - to.x));
}

Mesh spin_line(const glm::dvec2& from, const glm::dvec2& to, const glm::ivec2& segments) {
    check_shape_vertices(segments.y);
    Profile profile;
    for (int i = 0; i <= segments.y; ++i) {
        const double along = static_cast<double>(i) / std::max(segments.y, 1);
        profile.push_back({glm::mix(from, to, along), profile_normal(from, to)});
    }
    return spin_profile(profile, segments.x);
}

}  // namespace

Mesh make_sphere(double radius, const glm::ivec2& segments) {
    if (segments.y < 2) {
        throw Error("a sphere needs 2 segments from pole to pole");
    }
    Profile profile;
    add_profile_arc(profile, {0, 0}, radius, -90, 180, segments.y);
    return spin_profile(profile, segments.x);
}

Mesh make_disk(double radius, const glm::ivec2& segments) {
    Mesh mesh = spin_line({radius, 0}, {0, 0}, segments);
    std::ranges::transform(mesh.positions, mesh.uvs.begin(), [&](const glm::vec3& position) {
        return glm::vec2(0.5 + glm::dvec2(position.x, position.z) / (2 * radius));
    });
    return mesh;
}

Mesh make_cylinder(double radius, double top_radius, double height, const glm::ivec2& segments) {
    Mesh mesh = spin_line({radius, -height / 2}, {top_radius, height / 2}, segments);
    const glm::dmat4 to_top = Transform{.position = {0, height / 2, 0}}.matrix();
    if (top_radius > 0) {
        append_mesh(mesh, make_disk(top_radius, {segments.x, 1}), to_top);
    }
    if (radius > 0) {
        append_mesh(mesh, make_disk(radius, {segments.x, 1}), half_turn_about(2) * to_top);
    }
    return mesh;
}

Mesh make_capsule(double radius, double height, const glm::ivec2& segments) {
    if (height < 2 * radius) {
        throw Error("a capsule's height includes its ends, so it is at least twice the radius");
    }
    const int each_end = segments.y - segments.y / 2;
    Profile profile;
    add_profile_arc(profile, {0, radius - height / 2}, radius, -90, 90, each_end);
    add_profile_arc(profile, {0, height / 2 - radius}, radius, 0, 90, each_end);
    return spin_profile(profile, segments.x);
}

Mesh make_torus(double radius, double tube_radius, const glm::ivec2& segments) {
    if (segments.y < 3) {
        throw Error("a torus needs 3 segments around its tube");
    }
    Profile profile;
    add_profile_arc(profile, {radius, 0}, tube_radius, -180, 360, segments.y);
    return spin_profile(profile, segments.x);
}

Mesh make_lathe(std::span<const glm::dvec2> profile, int segments) {
    Profile points;
    for (std::size_t i = 0; i < profile.size(); ++i) {
        const glm::dvec2 sum =
            profile_normal(profile[i > 0 ? i - 1 : i], profile[i]) +
            profile_normal(profile[i], profile[std::min(i + 1, profile.size() - 1)]);
        points.push_back(
            {profile[i], sum == glm::dvec2(0) ? glm::dvec2(1, 0) : glm::normalize(sum)});
    }
    return spin_profile(points, segments);
}

}  // namespace bitsal
