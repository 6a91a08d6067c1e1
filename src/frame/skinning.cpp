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
    const std::size_t targets =
        std::min(pose.morph_weights.size(), pose.mesh->morph_targets.size());
    for (std::size_t vertex = first; vertex < end; ++vertex) {
        glm::vec3 position = to_glm(rest.packed[vertex].position);
        glm::vec3 normal = to_glm(rest.packed[vertex].normal);
        const glm::vec4 rest_tangent =
            posed.tangents == nullptr ? glm::vec4(0) : to_glm(rest.tangents[vertex]);
        glm::vec3 tangent(rest_tangent);
        glm::vec3 smooth(posed.smooth_normals == nullptr ? glm::vec4(0)
                                                         : to_glm(rest.smooth_normals[vertex]));
        for (std::size_t index = 0; index < targets; ++index) {
            const MorphTarget& target = pose.mesh->morph_targets[index];
            const float weight = pose.morph_weights[index];
            const auto offset = [&](const std::vector<glm::vec3>& offsets) {
                return weight == 0 || offsets.empty() ? glm::vec3(0) : offsets[vertex] * weight;
            };
            position += offset(target.positions);
            normal += offset(target.normals);
            smooth += offset(target.normals);
            tangent += offset(target.tangents);
        }
        if (!pose.joints.empty()) {
            const glm::mat4 skin = blend_joints(pose, vertex);
            const glm::mat3 for_normals = pipeline::cofactors(glm::mat3(skin));
            position = skin * glm::vec4(position, 1);
            normal = for_normals * normal;
            smooth = for_normals * smooth;
            tangent = glm::mat3(skin) * tangent;
        }
        posed.packed[vertex] = {from_glm(position), from_glm(unit_or_zero(normal)),
                                rest.packed[vertex].u, rest.packed[vertex].v};
        if (posed.tangents != nullptr) {
            posed.tangents[vertex] = from_glm(glm::vec4(unit_or_zero(tangent), rest_tangent.w));
        }
        if (posed.smooth_normals != nullptr) {
            posed.smooth_normals[vertex] = from_glm(glm::vec4(unit_or_zero(smooth), 0));
        }
    }
}

}  // namespace bitsal
