#include "io/gltf/instances.h"

namespace bitsal::io::gltf {

InstanceArrays find_instances(Asset& asset, Buffers& buffers, const Json& node) {
    const Json attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    InstanceArrays arrays;
    for (const std::string_view name : attributes.keys()) {
        const Json reference = attributes[name];
        const std::size_t count = reference.follow("accessors")["count"].whole();
        if (count == 0 || (arrays.count != 0 && count != arrays.count)) {
            reference.fail("every instance attribute must have the same count, above 0");
        }
        arrays.count = count;
        if (name == "TRANSLATION") {
            arrays.translations = find_accessor(buffers, reference, 3);
        } else if (name == "ROTATION") {
            arrays.rotations = find_accessor(buffers, reference, 4);
        } else if (name == "SCALE") {
            arrays.scales = find_accessor(buffers, reference, 3);
        } else if (name == "_COLOR_0") {
            asset.warn("colors of instances (_COLOR_0) are not supported");
        }
    }
    return arrays;
}

std::vector<glm::dmat4> read_instances(ByteReader& reader, const InstanceArrays& arrays) {
    const auto read = [&]<class Element>(const std::optional<Accessor>& accessor, Element rest) {
        return accessor ? read_finite<Element>(reader, *accessor)
                        : std::vector<Element>(arrays.count, rest);
    };
    const auto translations = read(arrays.translations, glm::vec3(0));
    const auto rotations = read(arrays.rotations, glm::vec4(0, 0, 0, 1));
    const auto scales = read(arrays.scales, glm::vec3(1));
    std::vector<glm::dmat4> matrices;
    matrices.reserve(arrays.count);
    for (std::size_t i = 0; i < arrays.count; ++i) {
        const glm::dquat rotation(rotations[i].w, glm::dvec3(rotations[i]));
        matrices.push_back(
            Transform{translations[i], glm::normalize(rotation), scales[i]}.matrix());
    }
    return matrices;
}

}  // namespace bitsal::io::gltf
