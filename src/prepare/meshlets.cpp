#include "prepare/meshlets.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "prepare/spatial_order.h"
#include "prepare/vectors.h"
#include "support/runs.h"

namespace bitsal {
namespace {

using pipeline::Meshlet;

/// Fills meshlets with primitives, one after another.
class MeshletFiller {
public:
    MeshletFiller(const shading::PackedVertex* vertices, bool weld, int first_triangle)
        : vertices_(vertices), weld_(weld), open_{.first_triangle = first_triangle} {}

    /// Returns the primitive's corners, as `pipeline::Meshlets` lists them.
    std::int32_t add(std::span<const std::int32_t, 3> corners, int triangles) {
        const auto is_new = [&](std::int32_t vertex) { return slot_of(vertex) == 0; };
        const int room = Meshlet::max_vertices - open_.vertex_count;
        if (open_.triangle_count == Meshlet::max_triangles ||
            (room < 3 && room < std::ranges::count_if(corners, is_new))) {
            close();
        }
        std::int32_t packed = 0;
        for (int corner = 0; corner < 3; ++corner) {
            std::uint8_t& slot = slot_of(corners[corner]);
            if (slot == 0) {
                vertex_numbers.push_back(corners[corner]);
                slot = static_cast<std::uint8_t>(++open_.vertex_count);
            }
            packed |= (slot - 1) << (8 * corner);
        }
        open_.triangle_count += triangles;
        return packed;
    }

    void close() {
        list.push_back(open_);
        open_ = {.first_vertex = open_.first_vertex + open_.vertex_count,
                 .first_triangle = open_.first_triangle + open_.triangle_count};
        slots_ = {};
    }

    std::vector<Meshlet> list;
    std::vector<std::int32_t> vertex_numbers;

private:
    static constexpr int slot_bits = 10;

    auto position_bits(std::int32_t vertex) const {
        return std::bit_cast<std::array<std::uint32_t, 3>>(vertices_[vertex].position);
    }

    /// A hash table of the open meshlet's vertices. A slot holds the place there plus one, or 0.
    std::uint8_t& slot_of(std::int32_t vertex) {
        constexpr std::uint32_t golden_ratio = 0x9e3779b1;
        std::uint32_t key = vertex;
        if (weld_) {
            const auto [x, y, z] = position_bits(vertex);
            key = x ^ std::rotl(y, 11) ^ std::rotl(z, 22);
        }
        for (std::uint32_t at = key * golden_ratio >> (32 - slot_bits);; ++at) {
            std::uint8_t& slot = slots_[at % slots_.size()];
            const std::int32_t held =
                slot == 0 ? vertex : vertex_numbers[open_.first_vertex + slot - 1];
            if (held == vertex || (weld_ && position_bits(held) == position_bits(vertex))) {
                return slot;
            }
        }
    }

    const shading::PackedVertex* vertices_;
    bool weld_;
    Meshlet open_;
    std::array<std::uint8_t, 1 << slot_bits> slots_{};
};

}  // namespace

MeshletLayout make_meshlets(const pipeline::Geometry& geometry, std::size_t vertex_count,
                            MeshletRules rules, Workers& workers) {
    // Each run starts a new meshlet, so the runs are independent and the same for any threads.
    constexpr std::size_t run = 1 << 16;
    const std::size_t count = geometry.primitive_count;
    const int halves = geometry.topology == Topology::triangles ? 1 : 2;
    const Buffer<PlacedPrimitive> order = rules.in_file_order || count <= Meshlet::max_triangles
                                              ? Buffer<PlacedPrimitive>()
                                              : spatial_order(geometry, vertex_count, workers);
    MeshletLayout layout;
    layout.corners.resize(count * halves);
    layout.triangle_numbers.resize(count * halves);

    std::vector<std::optional<MeshletFiller>> filled(run_count(count, run));
    for_each_run(workers, count, run, [&](std::size_t first, std::size_t end) {
        MeshletFiller filler(geometry.vertices.packed, rules.weld,
                             static_cast<int>(first * halves));
        for (std::size_t index = first; index < end; ++index) {
            const std::size_t primitive = order.empty() ? index : order[index].number;
            const std::int32_t corners = filler.add(
                std::span<const std::int32_t, 3>(geometry.corners + 3 * primitive, 3), halves);
            for (int half = 0; half < halves; ++half) {
                const std::size_t at = index * halves + half;
                layout.corners[at] = corners | half * pipeline::Meshlets::second_half;
                layout.triangle_numbers[at] = static_cast<std::int32_t>(primitive);
            }
        }
        filler.close();
        filled[first / run] = std::move(filler);
    });

    std::size_t total = 0;
    for (const auto& filler : filled) {
        total += filler->vertex_numbers.size();
    }
    layout.vertex_numbers.reserve(total);
    for (const auto& filler : filled) {
        for (Meshlet meshlet : filler->list) {
            meshlet.first_vertex += static_cast<std::int32_t>(layout.vertex_numbers.size());
            layout.list.push_back(meshlet);
        }
        layout.vertex_numbers.insert(layout.vertex_numbers.end(), filler->vertex_numbers.begin(),
                                     filler->vertex_numbers.end());
    }
    return layout;
}

void MeshletShape::resize(const MeshletLayout& layout) {
    for (Buffer<float>& axis : position_) {
        axis.resize(layout.vertex_numbers.size());
    }
    bounds_.resize(layout.list.size());
}

void MeshletShape::fit(const MeshletLayout& layout, const shading::PackedVertex* vertices,
                       std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
        const Meshlet& meshlet = layout.list[index];
        glm::vec3 low(std::numeric_limits<float>::max());
        glm::vec3 high = -low;
        for (int at = meshlet.first_vertex; at < meshlet.first_vertex + meshlet.vertex_count;
             ++at) {
            const glm::vec3 position = to_glm(vertices[layout.vertex_numbers[at]].position);
            position_[0][at] = position.x;
            position_[1][at] = position.y;
            position_[2][at] = position.z;
            if (is_finite(position)) {
                low = glm::min(low, position);
                high = glm::max(high, position);
            }
        }
        const glm::vec3 center = low * 0.5f + high * 0.5f;
        const glm::vec3 reach = glm::max(high - center, center - low);
        bounds_[index] = {
            .center = from_glm(center), .radius = glm::length(reach), .reach = from_glm(reach)};
    }
}

void MeshletShape::fit_cones(const MeshletLayout& layout, std::size_t first, std::size_t end) {
    std::vector<glm::vec3> normals;
    for (std::size_t index = first; index < end; ++index) {
        const Meshlet& meshlet = layout.list[index];
        pipeline::MeshletBounds& bounds = bounds_[index];
        const float scale = 1 / bounds.radius;
        normals.clear();
        glm::vec3 sum(0);
        for (int at = meshlet.first_triangle; at < meshlet.first_triangle + meshlet.triangle_count;
             ++at) {
            const auto corner = [&](int which) {
                const int vertex =
                    meshlet.first_vertex + ((layout.corners[at] >> (8 * which)) & 255);
                return glm::vec3(position_[0][vertex], position_[1][vertex], position_[2][vertex]);
            };
            const glm::vec3 normal = glm::normalize(
                glm::cross((corner(1) - corner(0)) * scale, (corner(2) - corner(0)) * scale));
            if (is_finite(normal)) {
                normals.push_back(normal);
                sum += normal;
            }
        }
        const glm::vec3 axis = glm::normalize(sum);
        float cosine = 1;
        for (const glm::vec3& normal : normals) {
            cosine = std::min(cosine, glm::dot(normal, axis));
        }
        if (is_finite(axis) && cosine > 0) {
            bounds.cone_axis = from_glm(axis);
            // The margin covers rounding, in the normals and in the test.
            bounds.cone_sine = std::sqrt(1 - cosine * cosine) + 0.01f;
        }
    }
}

pipeline::Meshlets MeshletShape::meshlets(const MeshletLayout& layout) const {
    return {layout.list,
            bounds_.data(),
            {position_[0].data(), position_[1].data(), position_[2].data()},
            layout.vertex_numbers.data(),
            layout.corners.data(),
            layout.triangle_numbers.data()};
}

Bounds box_of(const pipeline::MeshletBounds& bounds) {
    const glm::dvec3 center(to_glm(bounds.center));
    const glm::dvec3 reach(to_glm(bounds.reach));
    return {center - reach, center + reach};
}

Bounds box_of(const pipeline::Meshlets& meshlets) {
    Bounds box;
    for (std::size_t index = 0; index < meshlets.list.size(); ++index) {
        if (const Bounds own = box_of(meshlets.bounds[index]); !own.empty()) {
            box.add(own);
        }
    }
    return box;
}

}  // namespace bitsal
