#pragma once

#include "io/gltf/buffers.h"

namespace bitsal::io::gltf {

/// Reads each material and finds each image once, when it is first used. It decodes no image.
class Materials {
public:
    Materials(Asset& asset, Buffers& buffers) : asset_(asset), buffers_(buffers) {}

    /// `reference` is an index into "materials", or absent for the default material. Points and
    /// lines without normals cannot be lit.
    std::shared_ptr<const Material> material(const Json& reference, bool can_be_lit);

private:
    Material read_material(const Json& json, bool can_be_lit);
    ParameterValues read_pbr_parameters(const Json& json);
    Texture read_texture(const Json& info);
    std::shared_ptr<const TextureSource> find_image(const Json& reference);

    Asset& asset_;
    Buffers& buffers_;
    std::map<std::pair<std::optional<std::size_t>, bool>, std::shared_ptr<const Material>>
        materials_;
    std::map<std::size_t, std::shared_ptr<const TextureSource>> images_;
};

}  // namespace bitsal::io::gltf
