#include "io/geometry.h"

#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <utility>

#include "io/polygon.h"

namespace bitsal::io {
namespace {

Bounds bounds_in_use(const Geometry& geometry) {
    std::vector<std::uint8_t> is_used(geometry.positions.size());
    for (const Batch& batch : geometry.batches) {
        for (const std::uint32_t position : batch.corners.positions) {
            is_used[position] = 1;
        }
    }
    Bounds bounds;
    for (std::size_t i = 0; i < is_used.size(); ++i) {
        if (is_used[i] != 0) {
            bounds.add(geometry.positions[i]);
        }
    }
    return bounds;
}

class MeshBuilder {
public:
    MeshBuilder(const Geometry& geometry, const glm::dvec3& offset)
        : geometry_(geometry), offset_(offset), slots_(geometry.positions.size(), no_index) {}

    /// Uses up the batch's corners.
    Mesh build(Batch& batch) {
        Mesh mesh{.topology = batch.topology, .indices = weld(std::move(batch.corners))};
        const auto is_polygon = [](const Batch::Run& run) { return run.face.corners > 3; };
        if (batch.topology == Topology::lines) {
            mesh.indices = segments(batch, mesh.indices);
        } else if (batch.topology == Topology::triangles &&
                   std::ranges::any_of(batch.runs, is_polygon)) {
            mesh.indices = triangles(batch, mesh.indices);
        }
        copy_attributes(mesh);
        copy_colors(mesh);
        return mesh;
    }

private:
    struct Vertex {
        Corner corner;
        std::uint32_t next_twin = no_index;  ///< Another vertex at the same position.
    };

    /// Gives equal corners one vertex, and returns each corner's. The vertices keep the file's
    /// order; the twins that seams need come after them.
    std::vector<std::uint32_t> weld(Corners corners) {
        const std::vector<std::uint32_t> used = assign_slots(corners.positions);
        vertices_.assign(used.size(), {});
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners.positions[i] = vertex_for(corners[i]);
        }
        for (const std::uint32_t position : used) {
            slots_[position] = no_index;
        }
        return std::move(corners.positions);
    }

    std::vector<std::uint32_t> assign_slots(std::span<const std::uint32_t> positions) {
        std::vector<std::uint32_t> used;
        for (const std::uint32_t position : positions) {
            if (std::exchange(slots_[position], 0) == no_index) {
                used.push_back(position);
            }
        }
        // A large share of the positions is quicker to find again in order than to sort.
        if (used.size() > slots_.size() / 16) {
            used.clear();
            for (std::uint32_t position = 0; position < slots_.size(); ++position) {
                if (slots_[position] != no_index) {
                    used.push_back(position);
                }
            }
        } else {
            std::ranges::sort(used);
        }
        for (std::uint32_t slot = 0; slot < used.size(); ++slot) {
            slots_[used[slot]] = slot;
        }
        return used;
    }

    std::uint32_t vertex_for(const Corner& corner) {
        const std::uint32_t first = slots_[corner.position];
        if (vertices_[first].corner.position == no_index) {
            vertices_[first].corner = corner;
        }
        // The tip of a cone has a twin for each face; a spare one costs less than a long search.
        int looks = 16;
        for (auto at = first; at != no_index && looks-- > 0; at = vertices_[at].next_twin) {
            if (vertices_[at].corner == corner) {
                return at;
            }
        }
        vertices_.push_back({corner, vertices_[first].next_twin});
        return vertices_[first].next_twin = vertices_.size() - 1;
    }

    static std::vector<std::uint32_t> segments(const Batch& batch,
                                               std::span<const std::uint32_t> vertices) {
        std::vector<std::uint32_t> indices;
        batch.for_each_face([&](const Face& face, std::size_t first) {
            for (std::size_t i = first + 1; i < first + face.corners; ++i) {
                indices.insert(indices.end(), {vertices[i - 1], vertices[i]});
            }
        });
        return indices;
    }

    std::vector<std::uint32_t> triangles(const Batch& batch,
                                         std::span<const std::uint32_t> vertices) const {
        std::size_t count = 0;
        for (const Batch::Run& run : batch.runs) {
            check_limit(run.face.corners, limits::face_corners, "corners in one face");
            count += std::size_t{run.count} * (run.face.corners - 2);
        }
        check_limit(count, limits::triangles, "triangles");
        std::vector<std::uint32_t> indices;
        indices.reserve(3 * count);
        std::vector<glm::dvec3> points;
        batch.for_each_face([&](const Face& face, std::size_t first) {
            points.clear();
            for (const std::uint32_t vertex : vertices.subspan(first, face.corners)) {
                points.push_back(geometry_.positions[vertices_[vertex].corner.position]);
            }
            const std::size_t done = indices.size();
            triangulate(points, indices);
            for (std::uint32_t& index : std::span(indices).subspan(done)) {
                index = vertices[first + index];
            }
        });
        return indices;
    }

    template <class Value, class Attribute>
    void copy(std::vector<Value>& values, Attribute attribute) const {
        values.resize(vertices_.size());
        std::ranges::transform(vertices_, values.begin(), attribute, &Vertex::corner);
    }

    template <class Test>
    bool any(Test test) const {
        return std::ranges::any_of(vertices_, test, &Vertex::corner);
    }

    void copy_attributes(Mesh& mesh) const {
        copy(mesh.positions,
             [&](const Corner& c) { return glm::vec3(geometry_.positions[c.position] - offset_); });
        if (!any([](const Corner& c) { return c.normal == no_index; })) {
            copy(mesh.normals, [&](const Corner& c) { return geometry_.normals[c.normal]; });
        }
        if (any([](const Corner& c) { return c.uv != no_index; })) {
            copy(mesh.uvs, [&](const Corner& c) {
                const glm::vec2 uv = c.uv == no_index ? glm::vec2(0) : geometry_.uvs[c.uv];
                return std::isfinite(uv.x + uv.y) ? glm::vec2(uv.x, 1 - uv.y) : glm::vec2(0, 1);
            });
        }
    }

    void copy_colors(Mesh& mesh) const {
        const std::vector<glm::vec4>& colors = geometry_.colors;
        const auto has_color = [&](const Corner& c) { return colors[c.position] != no_color; };
        if (!colors.empty() && any(has_color)) {
            copy(mesh.colors, [&](const Corner& c) {
                return has_color(c) ? linear_color(colors[c.position]) : glm::vec4(1);
            });
        }
    }

    const Geometry& geometry_;
    glm::dvec3 offset_;
    std::vector<std::uint32_t> slots_;  ///< Each position's first vertex in the current mesh.
    std::vector<Vertex> vertices_;
};

/// Adapts a file's materials to the meshes that use them, sharing each result.
class MaterialVariants {
public:
    std::shared_ptr<const Material> of(const Material* named, const Mesh& mesh) {
        // Scanners store their colors twice, and multiplying the two would darken the model.
        const bool is_textured = named != nullptr && named->base_map.source && !mesh.uvs.empty();
        const bool shows_colors = !mesh.colors.empty() && !is_textured;
        const bool is_unlit = mesh.topology != Topology::triangles;
        const bool blends = shows_colors && std::ranges::any_of(mesh.colors, [](glm::vec4 color) {
                                return color.a < 1;
                            });
        auto& variant = variants_[{named, {is_textured, shows_colors, is_unlit, blends}}];
        if (!variant) {
            variant = std::make_shared<Material>(named ? *named : plain_material(shows_colors));
            variant->use_vertex_colors = !is_textured;
            if (is_unlit) {
                variant->passes[0].shader = "unlit";
            }
            if (blends) {
                variant->alpha_mode = AlphaMode::blend;
            }
        }
        return variant;
    }

private:
    std::map<std::pair<const Material*, std::array<bool, 4>>, std::shared_ptr<Material>> variants_;
};

}  // namespace

void check_limit(std::size_t count, std::size_t limit, const char* things) {
    if (count > limit) {
        throw Error(fmt::format("{} {} pass the limit of {}", count, things, limit));
    }
}

glm::vec4 linear_color(const glm::vec4& encoded) {
    static const auto from_byte = [] {
        std::array<float, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            table[i] = linear_from_srgb(i / 255.0);
        }
        return table;
    }();
    glm::vec4 color;
    for (int c = 0; c < 4; ++c) {
        color[c] = encoded[c] > 0 ? std::min(encoded[c], 1.0f) : 0;
    }
    // Most colors began as bytes, and a table is quicker than a power.
    for (int c = 0; c < 3; ++c) {
        const auto byte = static_cast<int>(color[c] * 255 + 0.001f);
        color[c] = color[c] * 255 - byte < 0.001f ? from_byte[byte] : linear_from_srgb(color[c]);
    }
    return color;
}

void scale_byte_colors(std::vector<glm::vec4>& colors) {
    const auto any_over_one = [&](int c) {
        return std::ranges::any_of(colors, [&](const glm::vec4& color) { return color[c] >= 2; });
    };
    const float color_top = any_over_one(0) || any_over_one(1) || any_over_one(2) ? 255 : 1;
    const glm::vec4 top(glm::vec3(color_top), any_over_one(3) ? 255 : 1);
    for (glm::vec4& color : colors) {
        color = color == no_color ? no_color : color / top;
    }
}

glm::dvec3 storage_offset(const Bounds& bounds) {
    constexpr double far = 64;
    const double size = glm::length(bounds.size());
    return size > 0 && glm::length(bounds.center()) > far * size ? bounds.center() : glm::dvec3(0);
}

Material plain_material(bool has_colors) {
    constexpr float light_gray = 0.5f;
    return {.base_color = {glm::vec3(has_colors ? 1 : light_gray), 1},
            .double_sided = true,
            .parameters = {{"metallic", 0.0f}, {"roughness", 0.6f}},
            .passes = {Pass{.shader = "pbr"}}};
}

Scene build_scene(Geometry geometry) {
    std::erase_if(geometry.batches, [](const Batch& batch) { return batch.corners.size() == 0; });
    if (geometry.batches.empty()) {
        throw Error("nothing to draw: the file has no faces, lines or points");
    }
    complete_normals(geometry);

    // All meshes share the offset, which keeps their seams closed.
    const glm::dvec3 offset = storage_offset(bounds_in_use(geometry));
    MeshBuilder builder(geometry, offset);
    MaterialVariants materials;
    std::vector<std::vector<Part>> parts(geometry.node_names.size());
    std::size_t primitives = 0;
    for (Batch& batch : geometry.batches) {
        const auto mesh = std::make_shared<Mesh>(builder.build(batch));
        check_limit(primitives += mesh->primitive_count(), limits::triangles, "triangles");
        parts[batch.node].push_back({mesh, materials.of(batch.material.get(), *mesh)});
    }

    Scene scene;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (!parts[i].empty()) {
            Node node{.name = std::move(geometry.node_names[i]), .parts = std::move(parts[i])};
            node.parent_from_local[3] = glm::dvec4(offset, 1);
            scene.add(std::move(node));
        }
    }
    return scene;
}

}  // namespace bitsal::io
