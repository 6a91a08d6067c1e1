// The keys of each generated shape.
#include <bitsal/shapes.h>

#include "io/scene_file/reader.h"

namespace bitsal::io::scene_file {
namespace {

enum class ShapeKind : std::uint8_t {
    box,
    plane,
    quad,
    arch,
    sphere,
    disk,
    cylinder,
    cone,
    capsule,
    torus,
    lathe
};

constexpr Range segment_range{1, 16384};
constexpr Range length_range{1e-20, 1e20};

/// For a shape that is made of grids with these numbers of segments.
Recipe grids_recipe(std::initializer_list<glm::dvec2> grids, std::function<Mesh()> make) {
    Recipe recipe{.make = std::move(make)};
    for (const glm::dvec2& segments : grids) {
        recipe.vertices += (segments.x + 1) * (segments.y + 1);
        recipe.primitives += 2 * segments.x * segments.y;
    }
    return recipe;
}

Recipe flat_recipe(Table& node, ShapeKind kind) {
    if (kind == ShapeKind::box) {
        const glm::dvec3 size = node.read("size", glm::dvec3(1), length_range);
        const glm::ivec3 n = node.read("segments", glm::ivec3(1), segment_range);
        return grids_recipe(
            {{n.x, n.y}, {n.x, n.y}, {n.y, n.z}, {n.y, n.z}, {n.z, n.x}, {n.z, n.x}},
            [=] { return make_box(size, n); });
    }
    if (kind == ShapeKind::arch) {
        const glm::dvec3 size = node.read("size", glm::dvec3(1, 2, 0.2), length_range);
        const glm::dvec2 opening = node.read("opening", glm::dvec2(size) * 0.6, length_range);
        const double sill = node.read("sill", (size.y - opening.y) / 2, length_range);
        const int n = node.read("segments", 12, segment_range);
        return {12.0 * n + 42, 8.0 * n + 28, [=] { return make_arch(size, opening, sill, n); }};
    }
    const glm::dvec2 size = node.read("size", glm::dvec2(1), length_range);
    const glm::ivec2 n = node.read("segments", glm::ivec2(1), segment_range);
    return grids_recipe(
        {n}, [=] { return kind == ShapeKind::plane ? make_plane(size, n) : make_quad(size, n); });
}

Recipe lathe_recipe(Table& node) {
    const Value* given = node.get("profile");
    const std::vector<glm::dvec2> profile = read_list<glm::dvec2>(given);
    if (std::ranges::any_of(profile, [](const glm::dvec2& point) { return point.x < 0; })) {
        given->fail("'profile' is a list of [radius, y], and a radius cannot be negative");
    }
    const int n = node.read("segments", 48, segment_range);
    return grids_recipe({{n, profile.size()}}, [=] { return make_lathe(profile, n); });
}

Recipe round_recipe(Table& node, ShapeKind kind) {
    using enum ShapeKind;
    const double radius = node.read("radius", kind == capsule ? 0.25 : 0.5, length_range);
    const bool straight = kind == disk || kind == cylinder || kind == cone;
    const glm::ivec2 n = node.read("segments", glm::ivec2(48, straight ? 1 : 24), segment_range);
    if (kind == sphere || kind == disk) {
        return grids_recipe(
            {n}, [=] { return kind == sphere ? make_sphere(radius, n) : make_disk(radius, n); });
    }
    if (kind == torus) {
        const double tube = node.read("tube_radius", 0.4 * radius, length_range);
        return grids_recipe({n}, [=] { return make_torus(radius, tube, n); });
    }
    if (kind == capsule) {
        const double height = node.read("height", 4 * radius, length_range);
        return grids_recipe({n, {n.x, 1}}, [=] { return make_capsule(radius, height, n); });
    }
    const double height = node.read("height", 1.0, length_range);
    const double top = kind == cone ? 0 : node.read("top_radius", radius, at_least_zero);
    return grids_recipe({n, {n.x, 1}, {n.x, 1}},
                        [=] { return make_cylinder(radius, top, height, n); });
}

}  // namespace

Topology read_topology(Table& table) {
    return table.choose("topology", Topology::triangles, {"triangles", "lines", "points"});
}

Recipe read_shape(Table& node) {
    const ShapeKind kind = node.choose("shape", ShapeKind{},
                                       {"box", "plane", "quad", "arch", "sphere", "disk",
                                        "cylinder", "cone", "capsule", "torus", "lathe"});
    Recipe recipe = kind == ShapeKind::lathe  ? lathe_recipe(node)
                    : kind <= ShapeKind::arch ? flat_recipe(node, kind)
                                              : round_recipe(node, kind);
    const Topology topology = read_topology(node);
    if (topology != Topology::triangles) {
        // By Euler's formula, a surface has about as many edges as vertices and faces together.
        recipe.primitives = recipe.vertices + (topology == Topology::lines ? recipe.primitives : 0);
    }
    recipe.make = [make = recipe.make, topology, uv_scale = node.read("uv_scale", glm::vec2(1)),
                   smooth = node.read("smooth", true)] {
        Mesh mesh = with_topology(make(), topology);
        for (glm::vec2& uv : mesh.uvs) {
            uv *= uv_scale;
        }
        if (!smooth) {
            mesh.normals.clear();
        }
        return mesh;
    };
    return recipe;
}

}  // namespace bitsal::io::scene_file
