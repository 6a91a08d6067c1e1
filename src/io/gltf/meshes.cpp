#include "io/gltf/meshes.h"

#include <algorithm>
#include <utility>

#include "io/gltf/draco.h"
#include "io/gltf/mesh_cutter.h"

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
bool Meshes::VertexPool::is_cut_up() const {
    constexpr std::size_t few_vertices = 1 << 18;
    const Primitive& first = users.front().primitive;
    return users.size() > 1 && first.vertex_count > few_vertices / users.size() &&
           !first.draco_stream;
}

std::shared_ptr<const Mesh> Meshes::plan_geometry(Primitive primitive) {
    const std::string vertices = vertex_key(primitive);
    std::shared_ptr<const Mesh>& known = meshes_by_key_[vertices + index_key(primitive)];
    if (!known) {
        const auto [entry, is_new] = pools_by_key_.try_emplace(vertices, pools_.size());
        VertexPool& pool = is_new ? pools_.emplace_back() : pools_[entry->second];
        pool.users.push_back({std::move(primitive), std::make_shared<Mesh>()});
        known = pool.users.back().mesh;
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
        if (!primitive.attributes.empty() && draco_extension(primitive)) {
            measure_draco(asset_, buffers_, draco_reader_, primitive);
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
    for (const VertexPool& pool : pools_) {
        const bool is_cut_up = pool.is_cut_up();
        std::size_t shared_vertices = is_cut_up ? pool.users.front().primitive.vertex_count : 0;
        for (const auto& [primitive, mesh] : pool.users) {
            const std::size_t vertices =
                is_cut_up ? std::min(primitive.vertex_count, primitive.index_count)
                          : primitive.vertex_count;
            asset_.budget.claim(vertices + std::exchange(shared_vertices, 0),
                                primitive.bytes_per_vertex(), primitive.json);
            asset_.budget.claim(primitive.shape_count(), 3 * sizeof(std::uint32_t), primitive.json);
        }
    }
}

void Meshes::read_pool(VertexPool& pool, ByteReader& reader) {
    Mesh shared_vertices;
    std::optional<MeshCutter> cutter;
    if (pool.is_cut_up()) {
        shared_vertices = read_vertices(asset_, reader, pool.users.front().primitive);
        cutter.emplace(shared_vertices);
    }
    for (auto& [planned, mesh] : pool.users) {
        const Primitive primitive =
            planned.draco_stream ? decode_draco(reader, std::move(planned)) : std::move(planned);
        std::vector<std::uint32_t> indices = read_indices(reader, primitive);
        if (cutter && primitive.indices) {
            *mesh = cutter->used_part(std::move(indices));
        } else {
            *mesh = read_vertices(asset_, reader, primitive);
            mesh->indices = std::move(indices);
        }
        mesh->topology = primitive.topology();
        if (!mesh->indices.empty()) {
            mesh->indices.resize(primitive.shape_count() * mesh->corners_per_primitive());
        }
    }
}

void Meshes::read() {
    read_in_parallel(pools_.size(), [this](std::size_t pool, ByteReader& reader) {
        read_pool(pools_[pool], reader);
    });
    std::unordered_map<const Mesh*, std::size_t> joint_counts;
    for (std::optional<MeshParts>& mesh : meshes_) {
        if (!mesh) {
            continue;
        }
        for (const Part& part : mesh->parts) {
            if (!part.mesh->joint_sets.empty()) {
                std::size_t& count = joint_counts[part.mesh.get()];
                count = count == 0 ? joints_named_by(*part.mesh) : count;
                mesh->joint_count = std::max(mesh->joint_count, count);
            }
        }
    }
}

}  // namespace bitsal::io::gltf
