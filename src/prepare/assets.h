#pragma once

#include <bitsal/mesh.h>
#include <bitsal/texture.h>

#include <map>
#include <unordered_map>

#include "prepare/mipmaps.h"
#include "prepare/prepared_mesh.h"
#include "support/parallel.h"

namespace bitsal {

/// What a renderer keeps of meshes and textures, for as long as the program keeps them.
/// A frame first asks for all that it needs, and then has it made in parallel.
class Assets {
public:
    void begin_frame();

    /// Both results are filled in by `prepare`.
    const PreparedMesh& request(const std::shared_ptr<const Mesh>& mesh, bool in_file_order,
                                bool smooth_normals);
    const shading::MipChain& request(const std::shared_ptr<const TextureSource>& source,
                                     bool is_color);

    /// Returns a message for each requested texture that cannot be decoded.
    std::vector<std::string> prepare(Workers& workers);

private:
    struct MeshEntry {
        std::weak_ptr<const Mesh> mesh;
        PreparedMesh prepared;
        PreparedMesh::Needs needs;
        bool waiting = false;
    };
    struct TextureEntry {
        std::weak_ptr<const TextureSource> source;
        bool is_color = false;
        Mipmaps mipmaps;
        std::string failure;
        bool requested = false;
    };

    std::unordered_map<const Mesh*, MeshEntry> meshes_;
    std::map<std::pair<const TextureSource*, bool>, TextureEntry> textures_;
    std::vector<MeshEntry*> waiting_meshes_;
    std::vector<TextureEntry*> requested_textures_;
};

}  // namespace bitsal
