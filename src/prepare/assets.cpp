#include "prepare/assets.h"

#include <bitsal/error.h>

#include <algorithm>

namespace bitsal {

void Assets::begin_frame() {
    for (MeshEntry* entry : waiting_meshes_) {
        entry->waiting = false;
    }
    for (TextureEntry* entry : requested_textures_) {
        entry->requested = false;
    }
    waiting_meshes_.clear();
    requested_textures_.clear();
    // A new mesh can have a dead one's address, so the dead must go before anything is looked up.
    std::erase_if(meshes_, [](const auto& item) { return item.second.mesh.expired(); });
    std::erase_if(textures_, [](const auto& item) { return item.second.source.expired(); });
}

const PreparedMesh& Assets::request(const std::shared_ptr<const Mesh>& mesh, bool in_file_order,
                                    bool smooth_normals) {
    const auto [found, is_new] = meshes_.try_emplace(mesh.get());
    MeshEntry& entry = found->second;
    if (is_new) {
        entry.mesh = mesh;
    }
    (in_file_order ? entry.needs.file_order : entry.needs.any_order) = true;
    entry.needs.smooth_normals |= smooth_normals;
    if (!entry.waiting && !entry.prepared.has(entry.needs)) {
        entry.waiting = true;
        waiting_meshes_.push_back(&entry);
    }
    return entry.prepared;
}

const shading::MipChain& Assets::request(const std::shared_ptr<const TextureSource>& source,
                                         bool is_color) {
    TextureEntry& entry = textures_[{source.get(), is_color}];
    if (!entry.requested) {
        entry.source = source;
        entry.is_color = is_color;
        entry.requested = true;
        requested_textures_.push_back(&entry);
    }
    return entry.mipmaps.chain;
}

std::vector<std::string> Assets::prepare(Workers& workers) {
    std::vector<TextureEntry*> undecoded;
    std::ranges::copy_if(requested_textures_, std::back_inserter(undecoded),
                         [](const TextureEntry* entry) {
                             return entry->mipmaps.texels.empty() && entry->failure.empty();
                         });
    // All workers share a large mesh. Small ones, and textures, are a job each.
    constexpr std::size_t large_mesh = 1 << 17;
    std::vector<MeshEntry*> small;
    for (MeshEntry* entry : waiting_meshes_) {
        if (const auto mesh = entry->mesh.lock(); mesh->primitive_count() >= large_mesh) {
            entry->prepared.prepare(*mesh, entry->needs, workers);
        } else {
            small.push_back(entry);
        }
    }
    // Textures take longest, so they start first.
    workers.for_each(undecoded.size() + small.size(), [&](std::size_t index, int /*worker*/) {
        if (index >= undecoded.size()) {
            MeshEntry& entry = *small[index - undecoded.size()];
            Workers alone(1);
            entry.prepared.prepare(*entry.mesh.lock(), entry.needs, alone);
            return;
        }
        TextureEntry& entry = *undecoded[index];
        try {
            entry.mipmaps = make_mipmaps(entry.source.lock()->decode(), entry.is_color);
        } catch (const Error& error) {
            entry.failure = error.what();
        }
    });
    std::vector<std::string> failures;
    for (const TextureEntry* entry : requested_textures_) {
        if (!entry->failure.empty() &&
            std::ranges::find(failures, entry->failure) == failures.end()) {
            failures.push_back(entry->failure);
        }
    }
    return failures;
}

}  // namespace bitsal
