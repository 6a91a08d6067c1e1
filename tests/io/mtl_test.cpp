#include "scratch_folder.h"

namespace bitsal::test {
namespace {

const std::string mtl_faces = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a b\nf 1/1 2/1 3/1\n";
const Image orange_texel{1, 1, {200, 100, 50, 255}};

Document load_with_mtl(const ScratchFolder& folder, const std::string& statements) {
    folder.write("m.mtl", "newmtl a b\n" + statements);
    return folder.load("m.obj", "mtllib m.mtl\n" + mtl_faces);
}

Material material_of(const std::string& statements, const ScratchFolder& folder = {}) {
    return first_material(load_with_mtl(folder, statements));
}

Image decoded_parameter(const Material& material, const char* name) {
    return std::get<Texture>(material.parameters.at(name)).source->decode();
}

std::string gray_png(std::initializer_list<std::uint8_t> values) {
    Image image{static_cast<int>(values.size()), 1};
    for (const std::uint8_t value : values) {
        image.rgba.insert(image.rgba.end(), {value, value, value, 255});
    }
    return encode_png(image);
}

TEST_CASE("a classic material is Blinn-Phong") {
    const Material material = material_of("Kd 1 0.5 0.25\nKs 0.5\nNs 20\nKe 0 1 0\n");
    CHECK(material.passes[0].shader == "blinn-phong");
    CHECK(material.base_color == glm::vec4(1, 0.5, 0.25, 1));
    CHECK(std::get<glm::vec3>(material.parameters.at("specular")) == glm::vec3(0.5));
    CHECK(std::get<glm::vec3>(material.parameters.at("emissive")) == glm::vec3(0, 1, 0));
    CHECK(std::get<float>(material.parameters.at("shininess")) == 20);
    CHECK(std::get<glm::vec3>(material_of("Ks 1\nNs 0").parameters.at("specular")).x == 0);
}

TEST_CASE("d outranks Tr, and 'Tr 1' is opaque") {
    CHECK(material_of("d 0.75\nTr 0.5").base_color.a == 0.75f);
    CHECK(material_of("Tr 0.25").base_color.a == 0.75f);
    CHECK(material_of("Tr 0.25").alpha_mode == AlphaMode::blend);
    CHECK(material_of("Tr 1").alpha_mode == AlphaMode::opaque);
}

TEST_CASE("a texture is found however the exporter names it") {
    const ScratchFolder folder;
    folder.write("tex/1 a.png", encode_png(orange_texel));
    const std::string line = GENERATE("tex/1 a.png", R"(.\TEX\1 A.PNG)", "\"tex/1 a.png\" # wood",
                                      R"(C:\Users\me\tex\1 a.png)", "/home/me/tex/1 a.png",
                                      "-s 1 1 1 -clamp off 1 a.png", "tex/1 a.png -bm 2");
    INFO(line);
    const Material material = material_of("Kd 0 0 0\nmap_Kd " + line, folder);
    REQUIRE(material.base_map.source);
    CHECK(material.base_map.source->decode() == orange_texel);
    CHECK(material.base_color == glm::vec4(1));
}

TEST_CASE("a map's scale and offset act before v is flipped") {
    const ScratchFolder folder;
    folder.write("t.png", encode_png(orange_texel));
    const Texture map = material_of("map_Kd -s 2 4 -o 0.5 0.25 -clamp on t.png", folder).base_map;
    // The file's (0.25, 0.125) becomes (1, 0.75).
    CHECK(map.uv_transform * glm::vec3(0.25, 1 - 0.125, 1) == glm::vec3(1, 1 - 0.75, 1));
    CHECK(map.sampler.wrap_v == Wrap::clamp);
}

TEST_CASE("an opacity map becomes the color map's alpha") {
    const ScratchFolder folder;
    folder.write("t.png", encode_png(orange_texel));
    folder.write("leaf.png", gray_png({0, 255}));
    folder.write("glass.png", gray_png({100, 120}));
    const Material leaf = material_of("map_Kd t.png\nmap_d leaf.png", folder);
    CHECK(leaf.base_map.source->decode() == Image{2, 1, {200, 100, 50, 0, 200, 100, 50, 255}});
    CHECK(leaf.alpha_mode == AlphaMode::mask);
    CHECK(material_of("map_d glass.png", folder).alpha_mode == AlphaMode::blend);
    CHECK(material_of("map_Kd t.png\nmap_d t.png", folder).base_map.source->decode() ==
          orange_texel);
}

TEST_CASE("bump, roughness and metal maps are reworked for the pbr shader") {
    const ScratchFolder folder;
    const Image tilted{1, 1, {140, 120, 250, 255}};
    folder.write("normal.png", encode_png(tilted));
    folder.write("ramp.png", gray_png({0, 100, 200, 255}));
    folder.write("metal.png", gray_png({30}));
    CHECK(decoded_parameter(material_of("map_Bump normal.png", folder), "normal_map") == tilted);

    // Ground that rises to the right faces left.
    const Image normals = decoded_parameter(material_of("bump ramp.png", folder), "normal_map");
    CHECK(normals.rgba[4] < 128);
    CHECK(normals.rgba[5] == 128);

    const Material metal = material_of("map_Pr ramp.png\nmap_Pm metal.png", folder);
    CHECK(metal.passes[0].shader == "pbr");
    const Image packed = decoded_parameter(metal, "metallic_roughness_map");
    CHECK(packed.rgba[5] == 100);
    CHECK(packed.rgba[6] == 30);
}

TEST_CASE("an mtllib line holds one name with blanks, or several") {
    const ScratchFolder folder;
    folder.write("my lib.mtl", "newmtl a b\nKd 0 1 0");
    folder.write("other.mtl", "newmtl c");
    for (const char* names : {"my lib.mtl", "other.mtl my lib.mtl", "my\\ lib.mtl"}) {
        const Document document = folder.load("m.obj", mtl_faces + "mtllib " + names);
        CHECK(first_material(document).base_color == glm::vec4(0, 1, 0, 1));
        CHECK(document.missing.empty());
    }
}

TEST_CASE("what a material lacks is reported, and the model still loads") {
    const ScratchFolder folder;
    check_mentions(folder.load("m.obj", "mtllib no.mtl\n" + mtl_faces).missing.at(0), "no.mtl");
    check_mentions(folder.load("m.obj", mtl_faces).warnings.at(0), "material 'a b'");
    check_mentions(load_with_mtl(folder, "map_Kd gone.png").missing.at(0), "gone.png");
    check_mentions(load_with_mtl(folder, "Kd 0,5 0 0").missing.at(0), "m.mtl: line 2");
    check_mentions(load_with_mtl(folder, "disp d.png").warnings.at(0), "'disp' is not drawn");
    folder.write("m.mtl", "");
    check_mentions(folder.load("m.obj", "mtllib m.mtl\n" + mtl_faces).missing.at(0),
                   "no materials");
}

TEST_CASE("faces keep their order when materials alternate") {
    const ScratchFolder folder;
    folder.write("m.mtl", "newmtl a b\nnewmtl c\n");
    const Document document = folder.load(
        "m.obj", "mtllib m.mtl\n" + mtl_faces + "usemtl c\nf 1 2 3\nusemtl a b\nf 1 2 3\n");
    const std::vector<Part>& parts = document.scene.node(0).parts;
    REQUIRE(parts.size() == 3);
    CHECK(parts[1].material->name == "c");
    CHECK(parts[2].material == parts[0].material);
}

}  // namespace
}  // namespace bitsal::test
