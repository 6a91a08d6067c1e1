#include "prepare/meshlets.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>
#include <numeric>

#include "prepare/vectors.h"

namespace bitsal {
namespace {

using pipeline::Meshlet;

/// Spreads 10 bits out to every third place.
std::uint32_t spread_bits(std::uint32_t x) {
    x = (x | x << 16) & 0x030000ff;
    x = (x | x << 8) & 0x0300f00f;
    x = (x | x << 4) & 0x030c30c3;
    return (x | x << 2) & 0x09249249;
}

/// Primitive numbers along a Morton curve through their centers, by a radix sort.
std::vector<std::int32_t> spatial_order(const pipeline::Geometry& geometry,
                                        std::size_t vertex_count) {
    Bounds box;
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
        if (const glm::vec3 position = to_glm(geometry.vertices.packed[vertex].position);
            is_finite(position)) {
            box.add(glm::dvec3(position));
        }
    }
    const glm::vec3 low(box.min);
    const auto scale =
        static_cast<float>(1023 / std::max({box.size().x, box.size().y, box.size().z, 1e-30}));
    const auto count = static_cast<std::size_t>(geometry.primitive_count);
    std::vector<std::uint32_t> keys(count);
    std::vector<std::uint32_t> starts[3] = {std::vector<std::uint32_t>(1025),
                                            std::vector<std::uint32_t>(1025),
                                            std::vector<std::uint32_t>(1025)};
    for (std::size_t primitive = 0; primitive < count; ++primitive) {
        const auto corner = [&](int index) {
            return to_glm(
                geometry.vertices.packed[geometry.corners[3 * primitive + index]].position);
        };
        const glm::vec3 cell = ((corner(0) + corner(1) + corner(2)) * (1.0f / 3) - low) * scale;
        const auto bits = [](float x) {
            return spread_bits(x > 0 ? static_cast<std::uint32_t>(std::min(x, 1023.0f)) : 0);
        };
        keys[primitive] = bits(cell.x) | bits(cell.y) << 1 | bits(cell.z) << 2;
        for (int digit = 0; digit < 3; ++digit) {
            ++starts[digit][((keys[primitive] >> (10 * digit)) & 1023) + 1];
        }
    }
    std::vector<std::int32_t> order(count);
    std::vector<std::int32_t> sorted(count);
    std::iota(order.begin(), order.end(), 0);
    for (int digit = 0; digit < 3; ++digit) {
        std::partial_sum(starts[digit].begin(), starts[digit].end(), starts[digit].begin());
        for (const std::int32_t primitive : order) {
            sorted[starts[digit][(keys[primitive] >> (10 * digit)) & 1023]++] = primitive;
        }
        order.swap(sorted);
    }
    return order;
}

}  // namespace

MeshletLayout make_meshlets(const pipeline::Geometry& geometry, std::size_t vertex_count,
                            bool in_file_order) {
    const int halves = geometry.topology == Topology::triangles ? 1 : 2;
    const bool keep_order = in_file_order || geometry.primitive_count <= Meshlet::max_triangles;
    const std::vector<std::int32_t> order =
        keep_order ? std::vector<std::int32_t>() : spatial_order(geometry, vertex_count);
    MeshletLayout layout;
    layout.corners.resize(static_cast<std::size_t>(geometry.primitive_count) * halves);
    layout.triangle_numbers.resize(layout.corners.size());

    // Where each vertex last went in `vertex_numbers`. Before `open.first_vertex` is another
    // meshlet.
    std::vector<std::int32_t> place(vertex_count, -1);
    Meshlet open;
    for (int position = 0; position < geometry.primitive_count; ++position) {
        const std::int32_t primitive = keep_order ? position : order[position];
        const std::span<const std::int32_t, 3> vertices(
            geometry.corners + std::size_t{3} * primitive, 3);
        const auto is_new = [&](std::int32_t vertex) { return place[vertex] < open.first_vertex; };
        if (open.triangle_count == Meshlet::max_triangles ||
            open.vertex_count + std::ranges::count_if(vertices, is_new) > Meshlet::max_vertices) {
            layout.list.push_back(open);
            open = {open.first_vertex + open.vertex_count, 0,
                    open.first_triangle + open.triangle_count, 0};
        }
        std::int32_t corners = 0;
        for (int corner = 0; corner < 3; ++corner) {
            if (is_new(vertices[corner])) {
                place[vertices[corner]] = open.first_vertex + open.vertex_count++;
                layout.vertex_numbers.push_back(vertices[corner]);
            }
            corners |= (place[vertices[corner]] - open.first_vertex) << (8 * corner);
        }
        for (int half = 0; half < halves; ++half) {
            const int at = open.first_triangle + open.triangle_count++;
            layout.corners[at] = corners | half * pipeline::Meshlets::second_half;
            layout.triangle_numbers[at] = primitive;
        }
    }
    layout.list.push_back(open);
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
        normals.clear();
        glm::vec3 sum(0);
        for (int at = meshlet.first_triangle; at < meshlet.first_triangle + meshlet.triangle_count;
             ++at) {
            const auto corner = [&](int which) {
                const int vertex =
                    meshlet.first_vertex + ((layout.corners[at] >> (8 * which)) & 255);
                return glm::vec3(position_[0][vertex], position_[1][vertex], position_[2][vertex]);
            };
            const glm::vec3 normal = glm::normalize(glm::cross(
                (corner(1) - corner(0)) / bounds.radius, (corner(2) - corner(0)) / bounds.radius));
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
