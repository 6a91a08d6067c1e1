#include "frame/scene_draws.h"

#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <fmt/format.h>

#include <algorithm>
#include <glm/matrix.hpp>
#include <numeric>

namespace bitsal {
namespace {

glm::dvec3 origin_near(const Bounds& bounds) {
    const bool is_far =
        !bounds.empty() && glm::length(bounds.center()) > 256 * glm::length(bounds.size());
    return is_far ? bounds.center() : glm::dvec3(0);
}

}  // namespace

void SceneDraws::collect(const Scene& scene, const Pose& pose, Materials& materials,
                         Assets& assets) {
    list.draws.clear();
    sources_.clear();
    own_vertices.clear();
    skins_.clear();
    std::size_t primitives = 0;
    std::vector<glm::dmat4> places;
    for (NodeId id = 0; id < scene.size(); ++id) {
        const Node& node = scene.node(id);
        for (const Part& part : node.parts) {
            if (!part.mesh || part.mesh->primitive_count() == 0) {
                continue;
            }
            primitives +=
                part.mesh->primitive_count() * std::max<std::size_t>(node.instances.size(), 1);
            if (primitives > limits::triangles) {
                throw Error(fmt::format("the scene has more than the limit of {} triangles",
                                        limits::triangles));
            }
            MeshPose mesh_pose;
            const std::vector<float>& weights = pose.morph_weights[id];
            if (!part.mesh->morph_targets.empty() &&
                std::ranges::any_of(weights, [](float w) { return w != 0; })) {
                mesh_pose = {part.mesh.get(), weights};
            }
            const glm::dmat4* world_from_local = &pose.world_from_local[id];
            if (node.skin && !part.mesh->joint_sets.empty()) {
                PosedSkin& skin = skins_[node.skin.get()];
                if (skin.joints.empty()) {
                    skin = pose_skin(*node.skin, pose);
                }
                mesh_pose = {part.mesh.get(), weights, skin.joints};
                world_from_local = &skin.world_from_local;
            }
            places.clear();
            for (const glm::dmat4& instance : node.instances) {
                places.push_back(*world_from_local * instance);
            }
            add_part(id, part, places.empty() ? std::span(world_from_local, 1) : places, mesh_pose,
                     materials, assets);
        }
    }
    if (primitives == 0) {
        throw Error("there is nothing to draw: the scene has no triangles, lines or points");
    }
}

void SceneDraws::add_part(NodeId id, const Part& part, std::span<const glm::dmat4> places,
                          MeshPose pose, Materials& materials, Assets& assets) {
    const std::span<const BoundPass> passes =
        materials.passes_of(part.material.get(), part.mesh->topology);
    const PreparedMesh* prepared = nullptr;
    for (const BoundPass& pass : passes) {
        prepared =
            &assets.request(part.mesh, pass.state.draws_forward(), pass.has_vertex_shaders());
    }
    for (const glm::dmat4& place : places) {
        const bool mirrored = glm::determinant(glm::dmat3(place)) < 0;
        for (const BoundPass& pass : passes) {
            OwnVertices* own = nullptr;
            if (pose.mesh != nullptr || pass.has_vertex_shaders()) {
                own = own_vertices.size() < own_pool_.size() ? &own_pool_[own_vertices.size()]
                                                             : &own_pool_.emplace_back();
                own->prepared = prepared;
                own->pass = &pass;
                own->pose = pose;
                own->world_from_local = place;
                own->mirrored = mirrored;
                own_vertices.push_back(own);
            }
            list.draws.push_back(
                {.world_from_local = place, .pass = &pass.state, .node = id, .mirrored = mirrored});
            sources_.push_back({&part, prepared, own, static_cast<int>(&place - places.data()),
                                static_cast<int>(&pass - passes.data())});
        }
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
    constexpr std::size_t run = 2048;
    draw_bounds.resize(list.draws.size());
    std::vector<Bounds> totals(workers.count());
    workers.for_each((list.draws.size() + run - 1) / run, [&](std::size_t job, int worker) {
        Bounds total = totals[worker];
        for (std::size_t index = job * run; index < std::min(job * run + run, list.draws.size());
             ++index) {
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
        totals[worker] = total;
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
    if (std::ranges::any_of(draws, is_blended)) {
        // The passes of one object share a distance, so that they keep their order.
        std::vector<std::pair<double, std::size_t>> keys(draws.size());
        double view_z = 0;
        for (std::size_t index = 0; index < draws.size(); ++index) {
            if (sources_[index].pass == 0) {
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
