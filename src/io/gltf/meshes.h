#pragma once

#include <unordered_map>

#include "io/gltf/materials.h"
#include "io/gltf/primitive.h"

namespace bitsal::io::gltf {

/// A glTF mesh: the parts that a node draws.
struct MeshParts {
    std::size_t shape_count = 0;  ///< Triangles, lines and points.
    std::size_t target_count = 0;
    std::size_t joint_count = 0;  ///< How many a skin must have. Set by `Meshes::read`.
    std::vector<Part> parts;      ///< Their meshes are empty until `Meshes::read`.
};

/// Reads each mesh once, however many nodes or primitives name its data.
class Meshes {
public:
    Meshes(Asset& asset, Buffers& buffers);

    /// Checks the mesh that `reference` names. The result lives as long as this object.
    const MeshParts& plan(const Json& reference);
    /// Claims the memory of all that is planned,
    void claim();
    /// and then fills it.
    void read();

private:
    struct Geometry {
        Primitive primitive;
        std::shared_ptr<Mesh> mesh;
    };

    /// Primitives that have the same vertices, and differ in their indices.
    struct VertexPool {
        std::vector<Geometry> users;

        bool is_cut_up() const;
    };

    std::shared_ptr<const Mesh> plan_geometry(Primitive primitive);
    void read_pool(VertexPool& pool, ByteReader& reader);

    Asset& asset_;
    Buffers& buffers_;
    ByteReader draco_reader_;
    Materials materials_;
    std::vector<std::optional<MeshParts>> meshes_;
    std::vector<VertexPool> pools_;
    std::unordered_map<std::string, std::size_t> pools_by_key_;
    std::unordered_map<std::string, std::shared_ptr<const Mesh>> meshes_by_key_;
};

}  // namespace bitsal::io::gltf
