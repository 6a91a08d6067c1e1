#include "frame/scene_draws.h"

#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <fmt/format.h>

#include <algorithm>
#include <glm/matrix.hpp>
#include <numeric>

#include "support/runs.h"

namespace bitsal {
namespace {

constexpr std::size_t draws_per_job = 2048;

glm::dvec3 origin_near(const Bounds& bounds) {
    const bool is_far =
        !bounds.empty() && glm::length(bounds.center()) > 256 * glm::length(bounds.size());
    return is_far ? bounds.center() : glm::dvec3(0);
}

}  // namespace

void SceneDraws::collect(const Scene& scene, const Pose& pose, Materials& materials, Assets& assets,
                         Workers& workers) {
    const std::size_t count = list_groups(scene, pose, materials, assets);
    list.draws.resize(count);
    sources_.resize(count);
    for_each_run(workers, count, draws_per_job,
                 [&](std::size_t first, std::size_t end) { fill_draws(scene, pose, first, end); });
    own_vertices.clear();
    for (std::size_t index = 0; index < groups_.size(); ++index) {
        const Group& group = groups_[index];
        if (group.is_posed || std::ranges::any_of(group.passes, &BoundPass::has_vertex_shaders)) {
            give_own_vertices(
                group, index + 1 < groups_.size() ? groups_[index + 1].first_draw : count, pose);
        }
    }
}

/// Does what threads cannot share, which is to look things up. Returns the number of draws.
std::size_t SceneDraws::list_groups(const Scene& scene, const Pose& pose, Materials& materials,
                                    Assets& assets) {
    groups_.clear();
    skins_.clear();
    has_blending_ = false;
    std::size_t primitives = 0;
    std::size_t draws = 0;
    Group group;
    for (NodeId id = 0; id < scene.size(); ++id) {
        const Node& node = scene.node(id);
        const std::size_t instances = std::max<std::size_t>(node.instances.size(), 1);
        for (const Part& part : node.parts) {
            const std::size_t own_primitives = part.mesh ? part.mesh->primitive_count() : 0;
            if (own_primitives == 0) {
                continue;
            }
            primitives += own_primitives * instances;
            if (primitives > limits::triangles) {
                throw Error(fmt::format("the scene has more than the limit of {} triangles",
                                        limits::triangles));
            }
            // In a crowd, most parts are like the one before.
            if (!group.part || group.part->mesh != part.mesh ||
                group.part->material != part.material) {
                group.passes = materials.passes_of(part.material.get(), part.mesh->topology);
                for (const BoundPass& pass : group.passes) {
                    group.prepared = &assets.request(part.mesh, pass.state.draws_forward(),
                                                     pass.has_vertex_shaders());
                    has_blending_ |= pass.state.blend != Blend::opaque;
                }
            }
            group.part = &part;
            group.node = id;
            group.first_draw = draws;
            group.skin = nullptr;
            if (!part.mesh->joint_sets.empty() && node.skin) {
                PosedSkin& skin = skins_[node.skin.get()];
                if (skin.joints.empty()) {
                    skin = pose_skin(*node.skin, pose);
                }
                group.skin = &skin;
            }
            group.is_posed =
                group.skin != nullptr ||
                (!part.mesh->morph_targets.empty() &&
                 std::ranges::any_of(pose.morph_weights[id], [](float w) { return w != 0; }));
            if (!group.passes.empty()) {
                groups_.push_back(group);
                draws += instances * group.passes.size();
            }
        }
    }
    if (primitives == 0) {
        throw Error("there is nothing to draw: the scene has no triangles, lines or points");
    }
    return draws;
}

void SceneDraws::fill_draws(const Scene& scene, const Pose& pose, std::size_t first,
                            std::size_t end) {
    auto next = std::ranges::upper_bound(groups_, first, {}, &Group::first_draw);
    for (std::size_t index = first; index < end; ++index) {
        if (next != groups_.end() && next->first_draw == index) {
            ++next;
        }
        const Group& group = next[-1];
        const std::size_t instance = (index - group.first_draw) / group.passes.size();
        const std::size_t pass = (index - group.first_draw) % group.passes.size();
        glm::dmat4 place =
            group.skin ? group.skin->world_from_local : pose.world_from_local[group.node];
        if (const auto& instances = scene.node(group.node).instances; !instances.empty()) {
            place = place * instances[instance];
        }
        list.draws[index] = {.world_from_local = place,
                             .pass = &group.passes[pass].state,
                             .node = group.node,
                             .mirrored = glm::determinant(glm::dmat3(place)) < 0};
        sources_[index] = {group.part, group.prepared, nullptr, &group.passes[pass],
                           static_cast<int>(instance)};
    }
}

/// `end` is the draw after the group's last.
void SceneDraws::give_own_vertices(const Group& group, std::size_t end, const Pose& pose) {
    MeshPose mesh_pose;
    if (group.is_posed) {
        mesh_pose = {group.part->mesh.get(), pose.morph_weights[group.node],
                     group.skin ? group.skin->joints : std::span<const glm::mat4>()};
    }
    for (std::size_t index = group.first_draw; index < end; ++index) {
        const BoundPass& pass = *sources_[index].pass;
        if (pass.is_second_side()) {
            sources_[index].own = sources_[index - 1].own;
            continue;
        }
        if (!group.is_posed && !pass.has_vertex_shaders()) {
            continue;
        }
        OwnVertices& own = own_vertices.size() < own_pool_.size() ? own_pool_[own_vertices.size()]
                                                                  : own_pool_.emplace_back();
        own.prepared = group.prepared;
        own.pass = &pass;
        own.pose = mesh_pose;
        own.world_from_local = list.draws[index].world_from_local;
        own.mirrored = list.draws[index].mirrored;
        own_vertices.push_back(&own);
        sources_[index].own = &own;
    }
}

void SceneDraws::place(const shading::Lighting& lighting, Workers& workers) {
    measure(workers, false);
    origin = origin_near(bounds);
    if (!own_vertices.empty()) {
        move_vertices(own_vertices, {&lighting, origin}, workers);
        measure(workers, true);
    }
}

void SceneDraws::measure(Workers& workers, bool moved) {
    draw_bounds.resize(list.draws.size());
    std::vector<Bounds> totals(run_count(list.draws.size(), draws_per_job));
    for_each_run(
        workers, list.draws.size(), draws_per_job, [&](std::size_t first, std::size_t end) {
            Bounds total;
            for (std::size_t index = first; index < end; ++index) {
                pipeline::Draw& draw = list.draws[index];
                const OwnVertices* own = moved ? sources_[index].own : nullptr;
                const PreparedMesh::Variant& rest =
                    sources_[index].prepared->variant(draw.pass->draws_forward());
                draw.geometry = own != nullptr ? &own->geometry : &rest.geometry;
                const Bounds box =
                    (own != nullptr ? own->bounds : rest.bounds).transformed(draw.world_from_local);
                draw_bounds[index] =
                    !box.empty() && std::isfinite(glm::length(box.size())) ? box : Bounds{};
                total.add(draw_bounds[index]);
            }
            totals[first / draws_per_job] = total;
        });
    bounds = {};
    for (const Bounds& total : totals) {
        bounds.add(total);
    }
}

void SceneDraws::order(const glm::dmat4& view_from_world) {
    std::vector<pipeline::Draw>& draws = list.draws;
    const auto is_blended = [](const pipeline::Draw& draw) {
        return draw.pass->blend != Blend::opaque;
    };
    if (has_blending_) {
        // The passes of one object share a distance, so that they keep their order.
        std::vector<std::pair<double, std::size_t>> keys(draws.size());
        double view_z = 0;
        for (std::size_t index = 0; index < draws.size(); ++index) {
            if (sources_[index].pass->number == 0) {
                view_z = draw_bounds[index].empty()
                             ? 0
                             : (view_from_world * glm::dvec4(draw_bounds[index].center(), 1)).z;
            }
            keys[index] = {
                is_blended(draws[index]) ? view_z : -std::numeric_limits<double>::infinity(),
                index};
        }
        std::ranges::sort(keys);
        const auto reorder = [&](auto& values) {
            const auto before = values;
            std::ranges::transform(keys, values.begin(),
                                   [&](const auto& key) { return before[key.second]; });
        };
        reorder(draws);
        reorder(draw_bounds);
        reorder(sources_);
    }
    number_draws(list);
}

void number_draws(pipeline::DrawList& list) {
    std::vector<pipeline::Draw>& draws = list.draws;
    constexpr int page_bits = pipeline::DrawList::page_bits;
    list.draw_of_page.clear();
    list.meshlet_count = 0;
    for (std::size_t index = 0; index < draws.size(); ++index) {
        pipeline::Draw& draw = draws[index];
        const std::size_t pages =
            list.draw_of_page.size() + ((draw.geometry->primitive_count - 1) >> page_bits) + 1;
        if (pages << page_bits > std::numeric_limits<std::int32_t>::max()) {
            throw Error("the scene's passes draw more than 2 billion triangles in all");
        }
        draw.first_id = static_cast<std::int32_t>(list.draw_of_page.size() << page_bits);
        draw.first_meshlet = list.meshlet_count;
        list.draw_of_page.resize(pages, static_cast<std::int32_t>(index));
        list.meshlet_count += static_cast<std::int32_t>(draw.geometry->meshlets.list.size());
    }
}

}  // namespace bitsal
