#include "io/gltf/primitive.h"

#include <algorithm>
#include <numeric>

namespace bitsal::io::gltf {
namespace {

/// How many components an attribute has; 0 for one that the renderer does not use.
std::size_t attribute_width(std::string_view name) {
    if (name == "POSITION" || name == "NORMAL") {
        return 3;
    }
    if (name == "TEXCOORD_0" || name == "TEXCOORD_1") {
        return 2;
    }
    const bool is_skin = name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_");
    return name == "TANGENT" || name == "COLOR_0" || is_skin ? 4 : 0;
}

Attributes find_morph_target(Asset& asset, Buffers& buffers, const Json& json) {
    Attributes target;
    for (const std::string_view name : json.keys()) {
        if (name == "POSITION" || name == "NORMAL" || name == "TANGENT") {
            target.emplace(name, find_accessor(buffers, json[name], 3));
        } else if (attribute_width(name) != 0) {
            asset.warn("morphing of " + in_quotes(name) + " is not supported");
        }
    }
    return target;
}

template <class Element>
std::vector<Element> read_attribute(Asset& asset, ByteReader& reader, const Attributes& attributes,
                                    const std::string& name) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) {
        return {};
    }
    if (name == "POSITION") {
        return read_finite<Element>(reader, found->second);
    }
    // Exporters leave NaNs on triangles with no area, and the rest of such a model is sound.
    std::vector<Element> elements = read_accessor<Element>(reader, found->second);
    if (all_finite(floats_of(elements))) {
        return elements;
    }
    if (name == "TANGENT") {
        return {};
    }
    asset.warn(name + " holds numbers that are not finite; they are read as 0");
    std::ranges::replace_if(
        floats_of(elements), [](float number) { return !std::isfinite(number); }, 0.0f);
    return elements;
}

/// Rounded weights do not quite sum to 1, which would pull a vertex toward the world's origin.
void normalize_weights(Mesh& mesh) {
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        float sum = 0;
        for (const auto& weights : mesh.weight_sets) {
            sum += weights[vertex].x + weights[vertex].y + weights[vertex].z + weights[vertex].w;
        }
        for (std::size_t set = 0; set < mesh.weight_sets.size(); ++set) {
            glm::vec4& weights = mesh.weight_sets[set][vertex];
            weights = sum > 0 ? weights / sum : glm::vec4(0);
            // A joint of no weight may be any number, and must not be looked up.
            mesh.joint_sets[set][vertex] *= glm::u16vec4(glm::notEqual(weights, glm::vec4(0)));
        }
        // A vertex that was left unweighted follows the skin's first joint.
        if (sum <= 0) {
            mesh.weight_sets[0][vertex].x = 1;
        }
    }
}

void read_skinning(Asset& asset, ByteReader& reader, const Primitive& primitive, Mesh& mesh) {
    const Attributes& attributes = primitive.attributes;
    for (int set = 0;; ++set) {
        const auto joints = attributes.find("JOINTS_" + std::to_string(set));
        const std::string weights = "WEIGHTS_" + std::to_string(set);
        if ((joints != attributes.end()) != attributes.contains(weights)) {
            primitive.json["attributes"].fail("JOINTS and WEIGHTS must come in pairs");
        }
        if (joints == attributes.end()) {
            break;
        }
        mesh.joint_sets.push_back(
            read_accessor<glm::u16vec4, std::uint16_t>(reader, joints->second));
        mesh.weight_sets.push_back(read_attribute<glm::vec4>(asset, reader, attributes, weights));
    }
    if (!mesh.weight_sets.empty()) {
        normalize_weights(mesh);
    }
}

std::vector<std::uint32_t> as_list(const std::vector<std::uint32_t>& run,
                                   const Primitive& primitive) {
    std::vector<std::uint32_t> list;
    const std::size_t shapes = primitive.shape_count();
    list.reserve(shapes * (primitive.topology() == Topology::triangles ? 3 : 2));
    for (std::size_t i = 0; i < shapes; ++i) {
        if (primitive.mode == Mode::strip) {
            // Every other triangle swaps two corners, so that all face the same way.
            list.insert(list.end(), {run[i], run[i + 1 + i % 2], run[i + 2 - i % 2]});
        } else if (primitive.mode == Mode::fan) {
            list.insert(list.end(), {run[i + 1], run[i + 2], run[0]});
        } else {
            list.insert(list.end(), {run[i], run[(i + 1) % run.size()]});
        }
    }
    return list;
}

}  // namespace

Topology Primitive::topology() const {
    return mode == Mode::points     ? Topology::points
           : mode < Mode::triangles ? Topology::lines
                                    : Topology::triangles;
}

std::size_t Primitive::shape_count() const {
    switch (mode) {
        case Mode::points:
            return index_count;
        case Mode::lines:
            return index_count / 2;
        case Mode::line_loop:
            return index_count < 2 ? 0 : index_count;
        case Mode::line_strip:
            return index_count < 2 ? 0 : index_count - 1;
        case Mode::triangles:
            return index_count / 3;
        default:
            return index_count < 3 ? 0 : index_count - 2;
    }
}

std::size_t Primitive::bytes_per_vertex() const {
    std::size_t floats = 0;
    for (const auto& attribute : attributes) {
        floats += attribute_width(attribute.first);
    }
    for (const Attributes& target : targets) {
        floats += 3 * target.size();
    }
    return floats * sizeof(float);
}

void check_vertex_counts(const Primitive& primitive) {
    const auto check = [&](const Attributes& attributes) {
        for (const auto& [name, accessor] : attributes) {
            if (accessor.count != primitive.vertex_count) {
                primitive.json.fail(name + " has " + std::to_string(accessor.count) +
                                    " elements for " + std::to_string(primitive.vertex_count) +
                                    " vertices");
            }
        }
    };
    check(primitive.attributes);
    std::ranges::for_each(primitive.targets, check);
}

Primitive find_primitive(Asset& asset, Buffers& buffers, const Json& json) {
    const std::size_t mode = json["mode"].whole(static_cast<std::size_t>(Mode::triangles));
    if (mode > static_cast<std::size_t>(Mode::fan)) {
        json["mode"].fail("must be from 0 to 6");
    }
    Primitive primitive{json, static_cast<Mode>(mode)};
    const Json attributes = json["attributes"];
    if (!attributes["POSITION"]) {
        asset.warn("a primitive has no POSITION, and is not drawn");
        return primitive;
    }
    for (const std::string_view name : attributes.keys()) {
        if (const std::size_t width = attribute_width(name); width != 0) {
            primitive.attributes.emplace(
                name, find_accessor(buffers, attributes[name], width, name == "COLOR_0" ? 3 : 0));
        }
    }
    for (const Json& target : json["targets"].elements()) {
        primitive.targets.push_back(find_morph_target(asset, buffers, target));
    }
    if (json["indices"]) {
        primitive.indices = find_accessor(buffers, json["indices"], 1);
    }
    primitive.vertex_count = primitive.attributes.at("POSITION").count;
    check_vertex_counts(primitive);
    primitive.index_count = primitive.indices ? primitive.indices->count : primitive.vertex_count;
    return primitive;
}

Mesh read_vertices(Asset& asset, ByteReader& reader, const Primitive& primitive) {
    const auto read = [&]<class Element>(std::vector<Element>& into, const Attributes& from,
                                         const std::string& name) {
        into = read_attribute<Element>(asset, reader, from, name);
    };
    const Attributes& attributes = primitive.attributes;
    Mesh mesh;
    read(mesh.positions, attributes, "POSITION");
    read(mesh.normals, attributes, "NORMAL");
    if (!mesh.normals.empty()) {
        read(mesh.tangents, attributes, "TANGENT");
    }
    read(mesh.uvs, attributes, "TEXCOORD_0");
    read(mesh.second_uvs, attributes, "TEXCOORD_1");
    read(mesh.colors, attributes, "COLOR_0");
    if (!mesh.colors.empty() && attributes.at("COLOR_0").width == 3) {
        for (glm::vec4& color : mesh.colors) {
            color.a = 1;
        }
    }
    read_skinning(asset, reader, primitive, mesh);
    for (const Attributes& offsets : primitive.targets) {
        MorphTarget& target = mesh.morph_targets.emplace_back();
        read(target.positions, offsets, "POSITION");
        if (!mesh.normals.empty()) {
            read(target.normals, offsets, "NORMAL");
        }
        if (!mesh.tangents.empty()) {
            read(target.tangents, offsets, "TANGENT");
        }
    }
    return mesh;
}

std::vector<std::uint32_t> read_indices(ByteReader& reader, const Primitive& primitive) {
    std::vector<std::uint32_t> indices;
    if (primitive.indices) {
        indices = read_accessor<std::uint32_t, std::uint32_t>(reader, *primitive.indices);
        const std::uint32_t highest = std::ranges::max(indices);
        if (highest >= primitive.vertex_count) {
            primitive.json["indices"].fail("index " + std::to_string(highest) +
                                           " is out of range: there are " +
                                           std::to_string(primitive.vertex_count) + " vertices");
        }
    }
    const Mode mode = primitive.mode;
    if (mode == Mode::points || mode == Mode::lines || mode == Mode::triangles) {
        return indices;
    }
    if (!primitive.indices) {
        indices.resize(primitive.vertex_count);
        std::iota(indices.begin(), indices.end(), 0);
    }
    return as_list(indices, primitive);
}

}  // namespace bitsal::io::gltf
