#include "io/gltf/mesh_cutter.h"

#include <algorithm>
#include <utility>

namespace bitsal::io::gltf {

std::vector<std::uint32_t> MeshCutter::renumber(std::vector<std::uint32_t>& indices) {
    std::vector<std::uint32_t> used;
    for (const std::uint32_t index : indices) {
        if (std::exchange(new_numbers_[index], 0) == unused) {
            used.push_back(index);
        }
    }
    std::ranges::sort(used);
    for (std::uint32_t number = 0; number < used.size(); ++number) {
        new_numbers_[used[number]] = number;
    }
    for (std::uint32_t& index : indices) {
        index = new_numbers_[index];
    }
    for (const std::uint32_t index : used) {
        new_numbers_[index] = unused;
    }
    return used;
}

Mesh MeshCutter::used_part(std::vector<std::uint32_t> indices) {
    const std::vector<std::uint32_t> used = renumber(indices);
    const auto pick = [&]<class Element>(const std::vector<Element>& all) {
        std::vector<Element> picked(all.empty() ? 0 : used.size());
        for (std::size_t i = 0; i < picked.size(); ++i) {
            picked[i] = all[used[i]];
        }
        return picked;
    };
    Mesh part{.positions = pick(vertices_.positions),
              .normals = pick(vertices_.normals),
              .tangents = pick(vertices_.tangents),
              .uvs = pick(vertices_.uvs),
              .second_uvs = pick(vertices_.second_uvs),
              .colors = pick(vertices_.colors),
              .indices = std::move(indices)};
    for (std::size_t set = 0; set < vertices_.joint_sets.size(); ++set) {
        part.joint_sets.push_back(pick(vertices_.joint_sets[set]));
        part.weight_sets.push_back(pick(vertices_.weight_sets[set]));
    }
    for (const MorphTarget& target : vertices_.morph_targets) {
        part.morph_targets.push_back(
            {pick(target.positions), pick(target.normals), pick(target.tangents)});
    }
    return part;
}

}  // namespace bitsal::io::gltf
