#include "prepare/prepared_mesh.h"

#include <bitsal/error.h>
#include <fmt/format.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "prepare/vectors.h"
#include "support/runs.h"

namespace bitsal {
namespace {

void check_mesh(const Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    const auto check_size = [&](const auto& values, const char* name) {
        if (!values.empty() && values.size() != count) {
            throw Error(
                fmt::format("a mesh has {} positions but {} {}", count, values.size(), name));
        }
    };
    check_size(mesh.normals, "normals");
    check_size(mesh.tangents, "tangents");
    check_size(mesh.uvs, "UVs");
    check_size(mesh.second_uvs, "second UVs");
    check_size(mesh.colors, "colors");
    for (const MorphTarget& target : mesh.morph_targets) {
        check_size(target.positions, "morphed positions");
        check_size(target.normals, "morphed normals");
        check_size(target.tangents, "morphed tangents");
    }
    const auto is_whole = [&](const auto& set) { return set.size() == count; };
    if (mesh.joint_sets.size() != mesh.weight_sets.size() ||
        !std::ranges::all_of(mesh.joint_sets, is_whole) ||
        !std::ranges::all_of(mesh.weight_sets, is_whole)) {
        throw Error("a mesh's joints and weights are not one for each position");
    }
    if (!mesh.indices.empty() && std::ranges::max(mesh.indices) >= count) {
        throw Error(fmt::format("a mesh has {} positions but uses index {}", count,
                                std::ranges::max(mesh.indices)));
    }
}

/// As in an STL file: each triangle has vertices of its own, which are only positions.
bool is_bare_soup(const Mesh& mesh) {
    return mesh.indices.empty() && mesh.normals.empty() && mesh.tangents.empty() &&
           mesh.uvs.empty() && mesh.second_uvs.empty() && mesh.colors.empty() &&
           mesh.joint_sets.empty() && mesh.morph_targets.empty();
}

Buffer<shading::Float4> to_rows(const auto& values, auto to_row) {
    Buffer<shading::Float4> rows;
    if (!values.empty()) {
        rows.resize(values.size());
        std::ranges::transform(values, rows.data(), to_row);
    }
    return rows;
}

/// Of a primitive, from a few of them. Unlike the mesh's size, one stray vertex cannot change it.
double typical_size(const pipeline::Geometry& geometry) {
    constexpr std::size_t samples = 16;
    std::vector<double> sizes;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const std::size_t primitive = sample * geometry.primitive_count / samples;
        const auto corner = [&](int index) {
            const std::int32_t vertex = geometry.corners[3 * primitive + index];
            return glm::dvec3(to_glm(geometry.vertices.packed[vertex].position));
        };
        const double size =
            glm::distance(corner(0), corner(1)) + glm::distance(corner(0), corner(2));
        if (size > 1e-30 && std::isfinite(size)) {
            sizes.push_back(size);
        }
    }
    std::ranges::sort(sizes);
    return sizes.empty() ? 1 : sizes[sizes.size() / 4];
}

}  // namespace

bool PreparedMesh::has(const Needs& needs) const {
    return (!needs.any_order || variants_[0]) && (!needs.file_order || variants_[1]) &&
           (!needs.smooth_normals || !smooth_normals_.empty());
}

void PreparedMesh::prepare(const Mesh& mesh, const Needs& needs, Workers& workers) {
    if (corners_.empty()) {
        check_mesh(mesh);
        pack(mesh, workers);
    }
    if (needs.smooth_normals && smooth_normals_.empty()) {
        smooth_normals_ = smooth_normals(geometry_, vertex_count());
        geometry_.vertices.smooth_normals = smooth_normals_.data();
    }
    for (const bool in_file_order : {false, true}) {
        std::optional<Variant>& variant = variants_[in_file_order ? 1 : 0];
        if (!variant && (in_file_order ? needs.file_order : needs.any_order)) {
            make_variant({in_file_order, is_bare_soup(mesh)}, workers);
        }
        if (variant) {
            variant->geometry.vertices = geometry_.vertices;
        }
    }
}

void PreparedMesh::pack(const Mesh& mesh, Workers& workers) {
    // About a huge page, so that two threads seldom wait for the same one to be cleared.
    constexpr std::size_t run = 1 << 17;
    packed_.resize(mesh.positions.size());
    for_each_run(workers, packed_.size(), run, [&](std::size_t first, std::size_t end) {
        for (std::size_t vertex = first; vertex < end; ++vertex) {
            const glm::vec2 uv = mesh.uvs.empty() ? glm::vec2(0) : mesh.uvs[vertex];
            const glm::vec3 normal = mesh.normals.empty() ? glm::vec3(0) : mesh.normals[vertex];
            packed_[vertex] = {from_glm(mesh.positions[vertex]), from_glm(normal), uv.x, uv.y};
        }
    });
    const auto as_it_is = [](const glm::vec4& value) { return from_glm(value); };
    colors_ = to_rows(mesh.colors, as_it_is);
    tangents_ = to_rows(mesh.tangents, as_it_is);
    second_uvs_ = to_rows(mesh.second_uvs, [](const glm::vec2& uv) {
        return shading::Float4{uv.x, uv.y};
    });

    // Lines and points repeat their last corner.
    const std::size_t count = mesh.primitive_count();
    const std::size_t own_corners = mesh.corners_per_primitive();
    corners_.resize(3 * count);
    for_each_run(workers, count, run, [&](std::size_t first, std::size_t end) {
        for (std::size_t primitive = first; primitive < end; ++primitive) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::size_t at = primitive * own_corners + std::min(corner, own_corners - 1);
                corners_[3 * primitive + corner] =
                    static_cast<std::int32_t>(mesh.indices.empty() ? at : mesh.indices[at]);
            }
        }
    });
    geometry_ = {.topology = mesh.topology,
                 .primitive_count = static_cast<int>(count),
                 .corners = corners_.data(),
                 .vertices = {.packed = packed_.data(),
                              .colors = colors_.data(),
                              .tangents = tangents_.data(),
                              .second_uvs = second_uvs_.data(),
                              .has_normals = !mesh.normals.empty(),
                              .has_uvs = !mesh.uvs.empty()}};
}

void PreparedMesh::make_variant(MeshletRules rules, Workers& workers) {
    Variant made{.layout = make_meshlets(geometry_, vertex_count(), rules, workers),
                 .geometry = geometry_};
    made.shape.resize(made.layout);
    for_each_run(workers, made.layout.list.size(), 256, [&](std::size_t first, std::size_t end) {
        made.shape.fit(made.layout, packed_.data(), first, end);
        if (geometry_.topology == Topology::triangles) {
            made.shape.fit_cones(made.layout, first, end);
        }
    });
    made.geometry.meshlets = made.shape.meshlets(made.layout);
    made.bounds = box_of(made.geometry.meshlets);
    made.geometry.inverse_size = static_cast<float>(1 / typical_size(geometry_));
    variants_[rules.in_file_order ? 1 : 0] = std::move(made);
}

}  // namespace bitsal
