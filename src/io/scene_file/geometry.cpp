// A node's own mesh: a generated shape, or vertices written in the file.
#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <bitsal/shapes.h>
#include <fmt/core.h>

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

/// A shape that is not made until its size is known to be within the limit.
struct Recipe {
    double vertices;  ///< At most.
    std::function<Mesh()> make;
};

constexpr Range segment_range{1, 16384};
constexpr Range length_range{1e-20, 1e20};

double grid_vertices(const glm::dvec2& segments) { return (segments.x + 1) * (segments.y + 1); }

Recipe flat_recipe(Table& node, ShapeKind kind) {
    if (kind == ShapeKind::box) {
        const glm::dvec3 size = node.read("size", glm::dvec3(1), length_range);
        const glm::ivec3 n = node.read("segments", glm::ivec3(1), segment_range);
        return {
            2 * (grid_vertices({n.x, n.y}) + grid_vertices({n.y, n.z}) + grid_vertices({n.z, n.x})),
            [=] { return make_box(size, n); }};
    }
    if (kind == ShapeKind::arch) {
        const glm::dvec3 size = node.read("size", glm::dvec3(1, 2, 0.2), length_range);
        const glm::dvec2 opening = node.read("opening", glm::dvec2(size) * 0.6, length_range);
        const double sill = node.read("sill", (size.y - opening.y) / 2, length_range);
        const int n = node.read("segments", 12, segment_range);
        return {12.0 * n + 42, [=] { return make_arch(size, opening, sill, n); }};
    }
    const glm::dvec2 size = node.read("size", glm::dvec2(1), length_range);
    const glm::ivec2 n = node.read("segments", glm::ivec2(1), segment_range);
    return {grid_vertices(n),
            [=] { return kind == ShapeKind::plane ? make_plane(size, n) : make_quad(size, n); }};
}

Recipe lathe_recipe(Table& node) {
    const Value* given = node.get("profile");
    const std::vector<glm::dvec2> profile = read_list<glm::dvec2>(given);
    if (std::ranges::any_of(profile, [](const glm::dvec2& point) { return point.x < 0; })) {
        given->fail("'profile' is a list of [radius, y], and a radius cannot be negative");
    }
    const int n = node.read("segments", 48, segment_range);
    return {grid_vertices({n, profile.size()}), [=] { return make_lathe(profile, n); }};
}

Recipe round_recipe(Table& node, ShapeKind kind) {
    using enum ShapeKind;
    const double radius = node.read("radius", kind == capsule ? 0.25 : 0.5, length_range);
    const bool straight = kind == disk || kind == cylinder || kind == cone;
    const glm::ivec2 n = node.read("segments", glm::ivec2(48, straight ? 1 : 24), segment_range);
    const double vertices = grid_vertices({n.x, n.y + 4});
    if (kind == sphere || kind == disk) {
        return {vertices,
                [=] { return kind == sphere ? make_sphere(radius, n) : make_disk(radius, n); }};
    }
    if (kind == torus) {
        const double tube = node.read("tube_radius", 0.4 * radius, length_range);
        return {vertices, [=] { return make_torus(radius, tube, n); }};
    }
    if (kind == capsule) {
        const double height = node.read("height", 4 * radius, length_range);
        return {vertices, [=] { return make_capsule(radius, height, n); }};
    }
    const double height = node.read("height", 1.0, length_range);
    const double top = kind == cone ? 0 : node.read("top_radius", radius, at_least_zero);
    return {vertices, [=] { return make_cylinder(radius, top, height, n); }};
}

Topology read_topology(Table& table) {
    return table.choose("topology", Topology::triangles, {"triangles", "lines", "points"});
}

void spend_vertices(Reader& reader, double count, const Table& node) {
    spend(reader.vertices, count, limits::generated_vertices, "generated vertices", node.value());
}

Mesh read_shape(Reader& reader, Table& node) {
    const Value& shape = *node.get_deciding("shape");
    const ShapeKind kind = node.choose("shape", ShapeKind{},
                                       {"box", "plane", "quad", "arch", "sphere", "disk",
                                        "cylinder", "cone", "capsule", "torus", "lathe"});
    const Recipe recipe = kind == ShapeKind::lathe  ? lathe_recipe(node)
                          : kind <= ShapeKind::arch ? flat_recipe(node, kind)
                                                    : round_recipe(node, kind);
    spend_vertices(reader, recipe.vertices, node);
    const Topology topology = read_topology(node);
    Mesh mesh;
    try {
        mesh = with_topology(recipe.make(), topology);
    } catch (const Error& error) {
        shape.fail(error.what());
    }
    const glm::vec2 uv_scale = node.read("uv_scale", glm::vec2(1));
    for (glm::vec2& uv : mesh.uvs) {
        uv *= uv_scale;
    }
    if (!node.read("smooth", true)) {
        mesh.normals.clear();
    }
    return mesh;
}

template <class T>
std::vector<T> read_attribute(const Value* given, std::size_t vertices) {
    std::vector<T> values = read_list<T>(given);
    if (given && values.size() != vertices) {
        given->fail(fmt::format("'{}' has {} entries, but there are {} positions", given->key,
                                values.size(), vertices));
    }
    return values;
}

void read_indices(const Value& indices, Mesh& mesh) {
    const Range vertex_range{0, static_cast<double>(mesh.positions.size()) - 1};
    for (const Value& row : indices.list()) {
        if (row.kind == Value::Kind::array && row.items.size() != mesh.corners_per_primitive()) {
            row.fail(fmt::format("each row of 'indices' must have {} numbers, not {}",
                                 mesh.corners_per_primitive(), row.items.size()));
        }
        for (const Value& index : row.list()) {
            mesh.indices.push_back(read_as<std::uint32_t>(index, vertex_range));
        }
    }
}

Mesh read_inline_mesh(const Value& value) {
    Table table(value);
    Mesh mesh{.topology = read_topology(table)};
    const Value* positions = table.get("positions");
    const Value* normals = table.get("normals");
    const Value* uvs = table.get("uvs");
    const Value* colors = table.get("colors");
    const Value* indices = table.get("indices");
    table.finish();
    mesh.positions = read_list<glm::vec3>(positions);
    if (mesh.positions.empty()) {
        value.fail("a mesh needs 'positions'");
    }
    mesh.normals = read_attribute<glm::vec3>(normals, mesh.positions.size());
    for (std::size_t i = 0; i < mesh.normals.size(); ++i) {
        const FieldValue normal = normals->list()[i].as({.type = FieldType::direction});
        mesh.normals[i] = glm::normalize(from_field_value<glm::dvec3>({}, normal));
    }
    mesh.uvs = read_attribute<glm::vec2>(uvs, mesh.positions.size());
    mesh.colors = read_attribute<glm::vec4>(colors, mesh.positions.size());
    if (indices) {
        read_indices(*indices, mesh);
    }
    const std::size_t corners = indices ? mesh.indices.size() : mesh.positions.size();
    if (corners == 0 || corners % mesh.corners_per_primitive() != 0) {
        const Value& listed = indices ? *indices : *positions;
        listed.fail(fmt::format("'{}' has {} entries, which do not make groups of {}", listed.key,
                                corners, mesh.corners_per_primitive()));
    }
    return mesh;
}

VertexGradient read_vertex_gradient(const Value& value) {
    if (!value.is_table()) {
        return {.ramp = {{read_as<glm::vec4>(value)}}};
    }
    enum class Axis : std::uint8_t { x, y, z };
    Table table(value);
    VertexGradient gradient{.ramp = read_ramp(table, {})};
    gradient.axis = static_cast<int>(table.choose("axis", Axis::y, {"x", "y", "z"}));
    gradient.start = table.read("start", gradient.start);
    gradient.end = table.read("end", gradient.end);
    gradient.power = table.read("power", gradient.power, above_zero);
    table.finish();
    return gradient;
}

Mesh merge_copies(Reader& reader, const Table& node, const Mesh& part, const Copies& copies) {
    // A written mesh can have far more corners than vertices, and they take memory too.
    const std::size_t size = std::max(part.positions.size(), part.indices.size() / 6);
    spend_vertices(reader, copies.count * static_cast<double>(size), node);
    Mesh merged;
    for (const glm::dmat4& placement : copies.place()) {
        append_mesh(merged, part, placement);
    }
    return merged;
}

}  // namespace

std::shared_ptr<const Mesh> read_geometry(Reader& reader, Table& node,
                                          std::optional<Copies>& copies) {
    const Value* origin = node.one_of({"shape", "mesh"});
    if (!origin) {
        return nullptr;
    }
    Mesh mesh = origin->key == "shape" ? read_shape(reader, node)
                                       : read_inline_mesh(*node.get_deciding("mesh"));
    if (node.read("merge", false) && copies) {
        for (const char* other : {"children", "group", "model", "light", "camera"}) {
            if (const Value* extra = node.value().find(other)) {
                extra->fail(
                    fmt::format("'merge' joins only a shape's copies, not its '{}'", other));
            }
        }
        mesh = merge_copies(reader, node, mesh, *copies);
        copies.reset();
    }
    if (const Value* colors = node.get("vertex_colors")) {
        paint_vertices(mesh, read_vertex_gradient(*colors));
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace bitsal::io::scene_file
