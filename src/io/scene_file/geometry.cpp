// A node's own mesh: a generated shape, or vertices written in the file.
#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <bitsal/shapes.h>
#include <fmt/core.h>

#include "io/scene_file/reader.h"

namespace bitsal::io::scene_file {
namespace {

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

Recipe written_recipe(const Mesh& mesh) {
    return {static_cast<double>(mesh.positions.size()), static_cast<double>(mesh.primitive_count()),
            [mesh] { return mesh; }};
}

Recipe merged_recipe(const Value& node, const Recipe& one, const Copies& copies) {
    for (const char* other : {"children", "group", "model", "light", "camera"}) {
        if (const Value* extra = node.find(other)) {
            extra->fail(fmt::format("'merge' joins only a shape's copies, not its '{}'", other));
        }
    }
    // A written mesh can have far more triangles than vertices, and they take memory too.
    return {copies.count * std::max(one.vertices, one.primitives / 2),
            copies.count * one.primitives, [one, copies] {
                const Mesh part = one.make();
                Mesh merged;
                for (const glm::dmat4& placement : copies.place()) {
                    append_mesh(merged, part, placement);
                }
                return merged;
            }};
}

/// Text that is equal only for equal values.
std::string fingerprint(const Value* value) {
    if (!value) {
        return "-";
    }
    std::string text = toml_string(value->key) + toml_string(value_text({}, value->scalar)) + "(";
    for (const Value& item : value->items) {
        text += fingerprint(&item);
    }
    return text + ")";
}

}  // namespace

std::shared_ptr<const Mesh> read_geometry(Reader& reader, Table& node, Blueprint& blueprint) {
    const Value* origin = node.one_of({"shape", "mesh"});
    if (!origin) {
        return nullptr;
    }
    const std::size_t first_key = node.known().size();
    node.get_deciding(origin->key);
    Recipe recipe =
        origin->key == "shape" ? read_shape(node) : written_recipe(read_inline_mesh(*origin));
    if (node.read("merge", false) && blueprint.copies) {
        recipe = merged_recipe(node.value(), recipe, *blueprint.copies);
        blueprint.copies.reset();
        node.one_of({"grid", "scatter"});  // They are now among the keys that shape the mesh.
    }
    if (const Value* colors = node.get("vertex_colors")) {
        recipe.make = [make = recipe.make, gradient = read_vertex_gradient(*colors)] {
            Mesh mesh = make();
            paint_vertices(mesh, gradient);
            return mesh;
        };
    }
    blueprint.tally.primitives += recipe.primitives;

    // Nodes that spell a mesh alike share it.
    std::string spelling;
    for (const std::string_view key : node.known().subspan(first_key)) {
        spelling += fingerprint(node.value().find(key));
    }
    PlannedMesh& planned = reader.meshes[spelling];
    if (!planned.mesh) {
        spend(reader.vertices, recipe.vertices, limits::generated_vertices, "generated vertices",
              node.value());
        planned = {std::make_shared<Mesh>(), std::move(recipe), origin};
    }
    return planned.mesh;
}

void make_meshes(Reader& reader) {
    for (const auto& [spelling, planned] : reader.meshes) {
        try {
            *planned.mesh = planned.recipe.make();
        } catch (const Error& error) {
            planned.origin->fail(error.what());
        }
    }
}

}  // namespace bitsal::io::scene_file
