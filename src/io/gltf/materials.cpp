#include "io/gltf/materials.h"

#include <algorithm>

#include "io/gltf/extensions.h"
#include "io/gltf/uri.h"
#include "io/image_decode.h"

namespace bitsal::io::gltf {
namespace {

/// glTF names sampler settings by OpenGL's codes. The first choice is the default.
template <class Value>
Value from_gl_code(const Json& json, std::initializer_list<std::pair<std::size_t, Value>> choices) {
    const std::size_t code = json.whole(choices.begin()->first);
    for (const auto& [known, value] : choices) {
        if (known == code) {
            return value;
        }
    }
    json.fail(std::to_string(code) + " is not one of glTF's codes for it");
}

Wrap read_wrap(const Json& json) {
    return from_gl_code<Wrap>(json,
                              {{10497, Wrap::repeat}, {33071, Wrap::clamp}, {33648, Wrap::mirror}});
}

Sampler read_sampler(const Json& json) {
    const auto [minify, mip] = from_gl_code<std::pair<Filter, MipFilter>>(
        json["minFilter"], {{9987, {Filter::linear, MipFilter::linear}},
                            {9986, {Filter::nearest, MipFilter::linear}},
                            {9985, {Filter::linear, MipFilter::nearest}},
                            {9984, {Filter::nearest, MipFilter::nearest}},
                            {9729, {Filter::linear, MipFilter::none}},
                            {9728, {Filter::nearest, MipFilter::none}}});
    const auto magnify =
        from_gl_code<Filter>(json["magFilter"], {{9729, Filter::linear}, {9728, Filter::nearest}});
    return {magnify, minify, mip, read_wrap(json["wrapS"]), read_wrap(json["wrapT"])};
}

/// Scales, rotates, then offsets. V points down, so a counter-clockwise turn takes U toward -V.
glm::mat3 read_uv_transform(const Json& json) {
    const glm::dvec2 offset = json["offset"].vector(glm::dvec2(0));
    const glm::dvec2 scale = json["scale"].vector(glm::dvec2(1));
    const double angle = json["rotation"].number(0);
    return glm::dmat3(scale.x * glm::dvec3(std::cos(angle), -std::sin(angle), 0),
                      scale.y * glm::dvec3(std::sin(angle), std::cos(angle), 0),
                      glm::dvec3(offset, 1));
}

AlphaMode read_alpha_mode(const Json& json) {
    const std::string_view mode = json.text("OPAQUE");
    if (mode != "OPAQUE" && mode != "MASK" && mode != "BLEND") {
        json.fail("must be OPAQUE, MASK or BLEND");
    }
    return mode == "OPAQUE" ? AlphaMode::opaque
           : mode == "MASK" ? AlphaMode::mask
                            : AlphaMode::blend;
}

}  // namespace

std::shared_ptr<const TextureSource> Materials::find_image(const Json& reference) {
    const auto [entry, is_new] = images_.try_emplace(reference.index_in("images"));
    if (!is_new) {
        return entry->second;
    }
    const Json json = reference.follow("images");
    const Json uri = json["uri"];
    if (uri && !is_data_uri(uri)) {
        entry->second = texture_file(file_name_of(uri), asset_.finder, asset_.document);
    } else {
        const Bytes bytes =
            uri ? Bytes::of_memory(decode_data_uri(uri)) : buffers_.plain_bytes(json["bufferView"]);
        const std::string name =
            asset_.json.name() + ": images[" + std::to_string(entry->first) + "]";
        entry->second = std::make_shared<TextureSource>(TextureSource{
            name, [bytes, name] { return decode_image(ByteReader().view(bytes), name); }});
    }
    return entry->second;
}

Texture Materials::read_texture(const Json& info) {
    if (!info) {
        return {};
    }
    const Json json = info["index"].follow("textures");
    const Json webp = json["extensions"]["EXT_texture_webp"]["source"];
    const Json source = webp ? webp : json["source"];
    if (!source) {
        asset_.document.missing.push_back(asset_.json.name() + ": textures[" +
                                          std::to_string(info["index"].whole()) +
                                          "] has no PNG, JPEG or WebP image");
        return {};
    }
    const Json transform = info["extensions"]["KHR_texture_transform"];
    const double uv_set = transform["texCoord"].number(info["texCoord"].number(0));
    if (uv_set != 0 && uv_set != 1) {
        asset_.warn("textures on UV sets other than TEXCOORD_0 and TEXCOORD_1 are left out");
        return {};
    }
    return {
        .source = find_image(source),
        .sampler = json["sampler"] ? read_sampler(json["sampler"].follow("samplers")) : Sampler{},
        .uv_set = static_cast<int>(uv_set),
        .uv_transform = read_uv_transform(transform)};
}

ParameterValues Materials::read_pbr_parameters(const Json& json) {
    const Json pbr = json["pbrMetallicRoughness"];
    const Json glow = json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"];
    const auto factor = [](const Json& number) { return static_cast<float>(number.number(1)); };
    const auto fraction = [&](const Json& number) {
        return std::clamp(factor(number), 0.0f, 1.0f);
    };
    ParameterValues parameters{
        {"metallic", fraction(pbr["metallicFactor"])},
        {"roughness", fraction(pbr["roughnessFactor"])},
        {"normal_scale", factor(json["normalTexture"]["scale"])},
        {"occlusion_strength", fraction(json["occlusionTexture"]["strength"])},
        {"emissive", glm::vec3(json["emissiveFactor"].vector(glm::dvec3(0))) * factor(glow)}};
    const auto add_map = [&](const char* name, const Json& info) {
        if (Texture texture = read_texture(info); texture.source) {
            parameters.emplace(name, std::move(texture));
        }
    };
    add_map("metallic_roughness_map", pbr["metallicRoughnessTexture"]);
    add_map("normal_map", json["normalTexture"]);
    add_map("occlusion_map", json["occlusionTexture"]);
    add_map("emissive_map", json["emissiveTexture"]);
    return parameters;
}

Material Materials::read_material(const Json& json, bool can_be_lit) {
    for (const std::string_view extension : json["extensions"].keys()) {
        warn_if_unsupported(asset_, extension);
    }
    const Json pbr = json["pbrMetallicRoughness"];
    const bool lit = can_be_lit && !json["extensions"]["KHR_materials_unlit"];
    return {.name = std::string(json["name"].text("")),
            .base_color = pbr["baseColorFactor"].vector(glm::dvec4(1)),
            .base_map = read_texture(pbr["baseColorTexture"]),
            .alpha_mode = read_alpha_mode(json["alphaMode"]),
            .alpha_cutoff = static_cast<float>(json["alphaCutoff"].number(0.5)),
            .double_sided = json["doubleSided"].flag(),
            .parameters = read_pbr_parameters(json),
            .passes = {Pass{.shader = lit ? "pbr" : "unlit"}}};
}

std::shared_ptr<const Material> Materials::material(const Json& reference, bool can_be_lit) {
    const auto index = reference ? std::optional(reference.index_in("materials")) : std::nullopt;
    std::shared_ptr<const Material>& material = materials_[{index, can_be_lit}];
    if (!material) {
        // Every property of an absent material is absent, and so takes its default.
        material = std::make_shared<Material>(
            read_material(index ? reference.follow("materials") : reference, can_be_lit));
    }
    return material;
}

}  // namespace bitsal::io::gltf
