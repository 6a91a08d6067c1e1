//     position = (sum of weight * joint matrix) * (rest + sum of weight * morph offset)
#include "frame/skinning.h"

#include <bitsal/error.h>
#include <fmt/format.h>

#include <glm/matrix.hpp>

#include "pipeline/matrices.h"
#include "prepare/vectors.h"

namespace bitsal {
namespace {

glm::mat4 blend_joints(const MeshPose& pose, std::size_t vertex) {
    glm::mat4 sum(0);
    float total = 0;
    for (std::size_t set = 0; set < pose.mesh->joint_sets.size(); ++set) {
        for (int slot = 0; slot < 4; ++slot) {
            const float weight = pose.mesh->weight_sets[set][vertex][slot];
            const std::size_t joint = pose.mesh->joint_sets[set][vertex][slot];
            if (weight == 0) {
                continue;
            }
            if (joint >= pose.joints.size()) {
                throw Error(fmt::format("a mesh uses joint {} of a skin that has {}", joint,
                                        pose.joints.size()));
            }
            sum += pose.joints[joint] * weight;
            total += weight;
        }
    }
    // Quantized weights seldom add up to exactly 1.
    return total > 0 ? sum * (1 / total) : pose.joints[0];
}

/// One attribute of a run of vertices, with the morph targets' offsets added. Taking a target at a
/// time keeps the loop simple enough to vectorize.
std::vector<glm::vec3> morphed(const MeshPose& pose, std::vector<glm::vec3> MorphTarget::*attribute,
                               std::size_t first, std::size_t end, auto at_rest) {
    std::vector<glm::vec3> values(end - first);
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = to_glm(at_rest(first + index));
    }
    const std::vector<MorphTarget>& targets = pose.mesh->morph_targets;
    for (std::size_t target = 0; target < std::min(pose.morph_weights.size(), targets.size());
         ++target) {
        const float weight = pose.morph_weights[target];
        if (const auto& offsets = targets[target].*attribute; weight != 0 && !offsets.empty()) {
            for (std::size_t index = 0; index < values.size(); ++index) {
                values[index] += offsets[first + index] * weight;
            }
        }
    }
    return values;
}

glm::vec3 unit_or_zero(const glm::vec3& v) {
    const glm::vec3 unit = glm::normalize(v);
    return is_finite(unit) ? unit : glm::vec3(0);
}

}  // namespace

PosedSkin pose_skin(const Skin& skin, const Pose& pose) {
    if (skin.joints.empty() || skin.joints.size() != skin.joint_from_mesh.size() ||
        std::ranges::max(skin.joints) >= pose.world_from_local.size()) {
        throw Error("a skin needs joints that are nodes of the scene, and one matrix for each");
    }
    const glm::dmat4& root = pose.world_from_local[skin.joints[0]];
    PosedSkin posed;
    // The space mirrors if the skeleton does, which keeps front faces counter-clockwise in it.
    posed.world_from_local[0][0] =
        glm::determinant(glm::dmat3(root * skin.joint_from_mesh[0])) < 0 ? -1 : 1;
    posed.world_from_local[3] = root[3];
    const glm::dmat4 local_from_world = glm::inverse(posed.world_from_local);
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
        posed.joints.emplace_back(local_from_world * pose.world_from_local[skin.joints[joint]] *
                                  skin.joint_from_mesh[joint]);
    }
    return posed;
}

void pose_vertices(const MeshPose& pose, const shading::VertexBuffers& rest, std::size_t first,
                   std::size_t end, const PosedVertices& posed) {
    const bool has_tangents = posed.tangents != nullptr;
    const bool has_smooth = posed.smooth_normals != nullptr;
    const auto positions =
        morphed(pose, &MorphTarget::positions, first, end,
                [&](std::size_t vertex) { return rest.packed[vertex].position; });
    const auto normals = morphed(pose, &MorphTarget::normals, first, end,
                                 [&](std::size_t vertex) { return rest.packed[vertex].normal; });
    const auto tangents = morphed(pose, &MorphTarget::tangents, first, has_tangents ? end : first,
                                  [&](std::size_t vertex) { return rest.tangents[vertex]; });
    const auto smooth = morphed(pose, &MorphTarget::normals, first, has_smooth ? end : first,
                                [&](std::size_t vertex) { return rest.smooth_normals[vertex]; });

    const bool skinned = !pose.joints.empty();
    glm::mat4 skin(1);
    glm::mat3 for_normals(1);
    const auto direction = [&](const glm::mat3& turn, const glm::vec3& vector) {
        return unit_or_zero(skinned ? turn * vector : vector);
    };
    for (std::size_t vertex = first; vertex < end; ++vertex) {
        const std::size_t index = vertex - first;
        glm::vec3 position = positions[index];
        if (skinned) {
            skin = blend_joints(pose, vertex);
            for_normals = pipeline::cofactors(glm::mat3(skin));
            position = skin * glm::vec4(position, 1);
        }
        posed.packed[vertex] = {from_glm(position),
                                from_glm(direction(for_normals, normals[index])),
                                rest.packed[vertex].u, rest.packed[vertex].v};
        if (has_tangents) {
            posed.tangents[vertex] = from_glm(
                glm::vec4(direction(glm::mat3(skin), tangents[index]), rest.tangents[vertex].w));
        }
        if (has_smooth) {
            posed.smooth_normals[vertex] =
                from_glm(glm::vec4(direction(for_normals, smooth[index]), 0));
        }
    }
}

}  // namespace bitsal
