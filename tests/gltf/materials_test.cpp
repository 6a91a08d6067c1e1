#include <bitsal/image_file.h>

#include "gltf_file.h"

using namespace bitsal;

namespace {

Image two_texels() { return {2, 1, {255, 0, 0, 255, 0, 0, 255, 128}}; }

void use_base_texture(GltfFile& file, const std::string& image) {
    file.set("material", "0").set("/images/0", image).set("/textures/0/source", "0");
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", "0");
}

float number_in(const Material& material, const std::string& name) {
    return std::get<float>(material.parameters.at(name));
}

}  // namespace

TEST_CASE("The default material is white, rough metal") {
    const Material material = GltfFile().material();
    CHECK(material.passes.at(0).shader == "pbr");
    CHECK(material.base_color == glm::vec4(1));
    CHECK(material.alpha_mode == AlphaMode::opaque);
    CHECK_FALSE(material.double_sided);
    CHECK(number_in(material, "metallic") == 1);
    CHECK(number_in(material, "roughness") == 1);
    CHECK(std::get<glm::vec3>(material.parameters.at("emissive")) == glm::vec3(0));
}

TEST_CASE("A material's factors and maps reach their parameters") {
    GltfFile file;
    file.write("a.png", encode_png(two_texels()));
    file.set("material", "0").set("/images", R"([{"uri": "a.png"}])");
    file.set("/textures", R"([{"source": 0}, {"source": 0}])").set("/materials/0", R"({
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.75], "metallicFactor": 0.25,
            "roughnessFactor": 1.01, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 1, "scale": -2}, "emissiveTexture": {"index": 1},
        "occlusionTexture": {"index": 0, "strength": 0.5, "texCoord": 1},
        "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.125,
        "doubleSided": true,
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})");
    const Material material = file.material();
    CHECK(material.base_color == glm::vec4(0.5f, 0.25f, 1, 0.75f));
    CHECK(material.alpha_mode == AlphaMode::mask);
    CHECK(material.alpha_cutoff == 0.125f);
    CHECK(material.double_sided);
    CHECK(number_in(material, "metallic") == 0.25f);
    CHECK(number_in(material, "roughness") == 1);
    CHECK(number_in(material, "normal_scale") == -2);
    CHECK(number_in(material, "occlusion_strength") == 0.5f);
    CHECK(std::get<glm::vec3>(material.parameters.at("emissive")) == glm::vec3(4, 2, 0));

    const auto map = [&](const char* name) {
        return std::get<Texture>(material.parameters.at(name));
    };
    CHECK(map("occlusion_map").uv_set == 1);
    CHECK(map("normal_map").source == map("metallic_roughness_map").source);
    CHECK(map("emissive_map").source->decode() == two_texels());
}

TEST_CASE("What is marked unlit, or has no surface to light, is unlit") {
    GltfFile file;
    CHECK(file.set("mode", 1).material().passes.at(0).shader == "unlit");
    CHECK(file.set("attributes/NORMAL", "0").material().passes.at(0).shader == "pbr");
    file.set("material", "0").set("/materials/0/extensions/KHR_materials_unlit", "{}");
    CHECK(file.material().passes.at(0).shader == "unlit");
}

TEST_CASE("Samplers are read from OpenGL's codes") {
    GltfFile file;
    use_base_texture(file, R"({"bufferView": 0})");
    file.set("/textures/0/sampler", "0");
    file.set("/samplers/0",
             R"({"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648})");
    const Sampler sampler = file.material().base_map.sampler;
    CHECK(sampler.magnify == Filter::nearest);
    CHECK(sampler.minify == Filter::linear);
    CHECK(sampler.mip == MipFilter::nearest);
    CHECK(sampler.wrap_u == Wrap::clamp);
    CHECK(sampler.wrap_v == Wrap::mirror);
}

TEST_CASE("A texture transform scales, turns U toward -V, then offsets") {
    GltfFile file;
    use_base_texture(file, R"({"bufferView": 0})");
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
             R"({"scale": [2, 3], "rotation": 1.5707963268, "offset": [10, 20], "texCoord": 1})");
    const Texture texture = file.material().base_map;
    check_near(texture.uv_transform * glm::vec3(1, 0, 1), {10, 18, 1});
    check_near(texture.uv_transform * glm::vec3(0, 1, 1), {13, 20, 1});
    CHECK(texture.uv_set == 1);
}

TEST_CASE("An image is decoded from its view only when it is asked for") {
    GltfFile file;
    use_base_texture(file, R"({"bufferView": 0})");
    const Material not_an_image = file.material();
    CHECK_THROWS_WITH(not_an_image.base_map.source->decode(), says("model.gltf: images[0]"));

    file.set("/images/0/bufferView", file.view(encode_png(two_texels())));
    const Scene scene = load(file.write("model.glb", file.glb())).scene;
    CHECK(scene.node(0).parts.at(0).material->base_map.source->decode() == two_texels());
}

TEST_CASE("A WebP source wins over its fallback") {
    GltfFile file;
    use_base_texture(file, R"({"uri": "fallback.png"})");
    file.write("better.webp", "");
    file.set("/images/1/uri", R"("better.webp")");
    file.set("/textures/0/extensions/EXT_texture_webp/source", 1);
    CHECK_THAT(file.material().base_map.source->name, says("better.webp"));
    CHECK(file.load().missing.empty());
}

TEST_CASE("A missing image is reported, and the model still loads") {
    GltfFile file;
    use_base_texture(file, R"({"uri": "gone%20away.png"})");
    CHECK_THAT(file.load().missing.at(0), says("gone away.png"));
    CHECK_FALSE(file.material().base_map.source);
    file.set("/textures/0", R"({"extensions": {"KHR_texture_basisu": {"source": 0}}})");
    CHECK_THAT(file.load().missing.at(0), says("textures[0] has no PNG, JPEG or WebP image"));
}

TEST_CASE("An unsupported extension is refused if required, and warned of if it shows") {
    GltfFile file;
    file.set("/extensionsUsed",
             R"(["KHR_materials_sheen", "KHR_xmp_json_ld", "EXT_texture_webp"])");
    file.set("material", "0");
    file.set("/materials/0/extensions", R"({"KHR_materials_sheen": {}, "KHR_materials_ior": {}})");
    const std::vector<std::string> warnings = file.load().warnings;
    REQUIRE(warnings.size() == 2);
    CHECK_THAT(warnings[0], says("KHR_materials_ior"));
    CHECK_THAT(warnings[1], says("KHR_materials_sheen"));
    CHECK_THAT(file.set("/extensionsRequired", R"(["EXT_texture_webp", "EXT_\u001b"])").refusal(),
               says("not supported: 'EXT_?'"));
}
