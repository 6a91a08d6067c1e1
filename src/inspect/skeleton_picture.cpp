// The vertices and the wireframe: the same meshlets, assembled as points or as lines.
#include <bitset>

#include "inspect/stage_painter.h"

namespace bitsal::inspect {
namespace {

using pipeline::Meshlet;

/// A meshlet's edges as pairs of its vertices, each once. A point is a vertex paired with itself.
void list_edges(const pipeline::Geometry& geometry, const Meshlet& meshlet, Topology wanted,
                std::vector<std::pair<int, int>>& edges) {
    const int sides = geometry.topology == Topology::triangles ? 3 : 2;
    std::bitset<std::size_t{Meshlet::max_vertices} * Meshlet::max_vertices> listed;
    edges.clear();
    for (int index = 0; index < meshlet.triangle_count; ++index) {
        const std::int32_t corners = geometry.meshlets.corners[meshlet.first_triangle + index];
        for (int side = 0; side < sides; ++side) {
            const int from = (corners >> (8 * side)) & 255;
            const int to =
                wanted == Topology::points ? from : (corners >> (8 * ((side + 1) % sides))) & 255;
            const int key = std::min(from, to) * Meshlet::max_vertices + std::max(from, to);
            if (!listed[key]) {
                listed[key] = true;
                edges.emplace_back(from, to);
            }
        }
    }
}

void reassemble(pipeline::Geometry& geometry, Topology wanted, AlteredDraws& owner) {
    pipeline::Meshlets& meshlets = geometry.meshlets;
    std::vector<Meshlet> list;
    std::vector<pipeline::MeshletBounds> bounds;
    std::vector<std::int32_t> halves;
    std::vector<std::int32_t> numbers;
    std::vector<std::int32_t> mesh_corners;
    std::vector<std::pair<int, int>> edges;
    for (std::size_t index = 0; index < meshlets.list.size(); ++index) {
        const Meshlet& meshlet = meshlets.list[index];
        const std::int32_t* in_mesh = meshlets.vertex_numbers + meshlet.first_vertex;
        list_edges(geometry, meshlet, wanted, edges);
        for (std::size_t edge = 0; edge < edges.size(); ++edge) {
            if (edge % (Meshlet::max_triangles / 2) == 0) {
                list.push_back({meshlet.first_vertex, meshlet.vertex_count,
                                static_cast<std::int32_t>(halves.size()), 0});
                bounds.push_back(meshlets.bounds[index]);
            }
            const auto [from, to] = edges[edge];
            for (const std::int32_t half : {0, pipeline::Meshlets::second_half}) {
                halves.push_back(from | to << 8 | to << 16 | half);
                numbers.push_back(static_cast<std::int32_t>(mesh_corners.size() / 3));
                ++list.back().triangle_count;
            }
            for (const int corner : {from, to, to}) {
                mesh_corners.push_back(in_mesh[corner]);
            }
        }
    }
    geometry.topology = wanted;
    geometry.primitive_count = static_cast<int>(mesh_corners.size() / 3);
    geometry.corners = owner.store<std::int32_t>(mesh_corners).data();
    meshlets.list = owner.store<Meshlet>(list);
    meshlets.bounds = owner.store<pipeline::MeshletBounds>(bounds).data();
    meshlets.corners = owner.store<std::int32_t>(halves).data();
    meshlets.triangle_numbers = owner.store<std::int32_t>(numbers).data();
}

}  // namespace

void paint_skeleton(StagePainter& painter, Topology topology) {
    painter.antialias();
    AlteredDraws draws = painter.surfaces({{".constant", 1.0f}});
    draws.change_geometries([&](pipeline::Geometry& geometry) {
        if (geometry.topology != topology && geometry.topology != Topology::points) {
            reassemble(geometry, topology, draws);
        }
    });
    // The more there are, the finer they are drawn.
    const double room = static_cast<double>(painter.width()) * painter.height() /
                        static_cast<double>(painter.state.frame.counts.vertices + 1);
    const auto scale = static_cast<float>(painter.scale());
    const float size = std::clamp(static_cast<float>(std::sqrt(room)) / 5, 1.0f, 5 * scale);
    draws.change_passes([&](pipeline::PassState& pass) {
        pass.alpha_test = pass.cutout = {};
        pass.point_size = size;
        pass.line_width = std::clamp(size / 4, 1.0f, 1.25f * scale);
    });
    const Redrawn drawn = painter.redraw(draws);
    paint_distances(painter, {drawn.distances.data(), drawn.distances.size()}, {255, 244, 214},
                    {52, 110, 190});
}

}  // namespace bitsal::inspect
