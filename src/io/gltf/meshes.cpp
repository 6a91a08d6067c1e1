#include "io/gltf/meshes.h"

#include <algorithm>
#include <utility>

#include "io/gltf/draco.h"

namespace bitsal::io::gltf {
namespace {

/// Text that is equal for two primitives only if their vertices are.
std::string vertex_key(const Primitive& primitive) {
    std::string key;
    const auto add = [&](const Json& attributes) {
        for (const std::string_view name : attributes.keys()) {
            key += std::to_string(name.size()) + ":";
            key += name;
            key += std::to_string(attributes[name].whole()) + ",";
        }
        key += ";";
    };
    add(primitive.json["attributes"]);
    for (const Json& target : primitive.json["targets"].elements()) {
        add(target);
    }
    if (const Json draco = draco_extension(primitive)) {
        key += "draco" + std::to_string(draco["bufferView"].whole()) + ",";
        add(draco["attributes"]);
    }
    return key;
}

std::string index_key(const Primitive& primitive) {
    return "mode" + std::to_string(static_cast<int>(primitive.mode)) + "," +
           (primitive.indices ? std::to_string(primitive.json["indices"].whole()) : "");
}

std::size_t joints_named_by(const Mesh& mesh) {
    std::size_t count = 0;
    for (const auto& set : mesh.joint_sets) {
        for (const glm::u16vec4& joints : set) {
            count = std::max<std::size_t>(count,
                                          1 + std::max({joints.x, joints.y, joints.z, joints.w}));
        }
    }
    return count;
}

}  // namespace

Meshes::Meshes(Asset& asset, Buffers& buffers)
    : asset_(asset),
      buffers_(buffers),
      materials_(asset, buffers),
      meshes_(asset.root["meshes"].size()) {}

/// Some exporters put a whole model's vertices in one accessor, and give each material its own
/// indices. A copy for each would be quadratic, so past a small size each takes what it uses.
bool Meshes::Geometry::takes_part_of_pool() const {
    constexpr std::size_t few_vertices = 1 << 18;
    return pool->users > 1 && primitive.vertex_count > few_vertices / pool->users &&
           primitive.indices && !draco_extension(primitive);
}

std::shared_ptr<const Mesh> Meshes::plan_geometry(Primitive primitive) {
    const std::string vertices = vertex_key(primitive);
    std::shared_ptr<const Mesh>& known = meshes_by_key_[vertices + index_key(primitive)];
    if (!known) {
        VertexPool& pool = pools_by_key_[vertices];
        ++pool.users;
        geometries_.push_back({std::move(primitive), &pool, std::make_shared<Mesh>()});
        known = geometries_.back().mesh;
    }
    return known;
}

const MeshParts& Meshes::plan(const Json& reference) {
    std::optional<MeshParts>& known = meshes_[reference.index_in("meshes")];
    if (known) {
        return *known;
    }
    MeshParts mesh;
    for (const Json& json : reference.follow("meshes")["primitives"].elements()) {
        Primitive primitive = find_primitive(asset_, buffers_, json);
        if (draco_extension(primitive)) {
            measure_draco(asset_, buffers_, primitive);
        }
        mesh.target_count = std::max(mesh.target_count, primitive.targets.size());
        if (primitive.shape_count() == 0) {
            continue;
        }
        // The sum stops just past the limit, so that it cannot wrap around.
        mesh.shape_count =
            std::min(mesh.shape_count + primitive.shape_count(), limits::triangles + 1);
        const bool can_be_lit =
            primitive.topology() == Topology::triangles || primitive.attributes.contains("NORMAL");
        mesh.parts.push_back({plan_geometry(std::move(primitive)),
                              materials_.material(json["material"], can_be_lit)});
    }
    return known.emplace(std::move(mesh));
}

void Meshes::claim() {
    for (const Geometry& geometry : geometries_) {
        const Primitive& primitive = geometry.primitive;
        std::size_t vertices = primitive.vertex_count;
        if (geometry.takes_part_of_pool()) {
            vertices = std::min(vertices, primitive.index_count);
            if (!std::exchange(geometry.pool->claimed, true)) {
                vertices += primitive.vertex_count;
            }
        }
        asset_.budget.claim(vertices, primitive.bytes_per_vertex(), primitive.json);
        asset_.budget.claim(primitive.shape_count(), 3 * sizeof(std::uint32_t), primitive.json);
    }
}

void Meshes::read_geometry(Geometry& geometry) {
    std::optional<Primitive> decoded;
    if (draco_extension(geometry.primitive)) {
        decoded = decode_draco(buffers_, geometry.primitive);
    }
    const Primitive& primitive = decoded ? *decoded : geometry.primitive;
    std::vector<std::uint32_t> indices = read_indices(buffers_, primitive);
    Mesh& mesh = *geometry.mesh;
    if (geometry.takes_part_of_pool()) {
        std::optional<Mesh>& vertices = geometry.pool->vertices;
        if (!vertices) {
            vertices = read_vertices(asset_, buffers_, primitive);
        }
        mesh = used_part_of(*vertices, std::move(indices));
    } else {
        mesh = read_vertices(asset_, buffers_, primitive);
        mesh.indices = std::move(indices);
    }
    mesh.topology = primitive.topology();
    if (!mesh.indices.empty()) {
        mesh.indices.resize(primitive.shape_count() * mesh.corners_per_primitive());
    }
}

void Meshes::read() {
    std::unordered_map<const Mesh*, std::size_t> joint_counts;
    for (Geometry& geometry : geometries_) {
        read_geometry(geometry);
        joint_counts[geometry.mesh.get()] = joints_named_by(*geometry.mesh);
    }
    for (std::optional<MeshParts>& mesh : meshes_) {
        if (!mesh) {
            continue;
        }
        for (const Part& part : mesh->parts) {
            mesh->joint_count = std::max(mesh->joint_count, joint_counts[part.mesh.get()]);
        }
    }
}

}  // namespace bitsal::io::gltf
