// The forms that a file comes in, and what it may reach.
#include "gltf_file.h"

using namespace bitsal;

namespace {

glm::vec3 last_position(const std::filesystem::path& path, const LoadOptions& options = {}) {
    return load(path, options).scene.node(0).parts.at(0).mesh->positions.back();
}

}  // namespace

TEST_CASE("A GLB is known by its content, and is refused wherever it is cut") {
    const GltfFile file;
    const std::string glb = file.glb();
    check_near(last_position(file.write("a.GLB", glb)), {0, 1, 0});
    check_near(last_position(file.write("misnamed.gltf", glb)), {0, 1, 0});
    for (std::size_t size = 4; size < glb.size(); size += 5) {
        CHECK_THAT(refusal_of(file.write("cut.glb", glb.substr(0, size))), says("cut short"));
    }
    CHECK_THAT(refusal_of(file.write("old.glb", "glTF\1" + glb.substr(5))), says("version 1"));
}

TEST_CASE("JSON is read as editors and exporters save it") {
    const GltfFile file;
    file.write("data.bin", file.binary());
    const std::string members = file.text().substr(1);
    for (const char* start :
         {"\xEF\xBB\xBF{", "\r\n\t{\r\n", R"({"extras": [NaN, -Infinity],)",
          R"({"extras": 0.00000000000000000001e-2147483639,)",
          R"({"nodes": "the later key counts",)", "{\"extras\": \"caf\xE9\","}) {
        CAPTURE(start);
        check_near(last_position(file.write("a.gltf", start + members)), {0, 1, 0});
    }
}

TEST_CASE("Broken JSON is refused with its place") {
    const GltfFile file;
    const auto refusal = [&](const std::string& text) {
        return refusal_of(file.write("a.gltf", text));
    };
    CHECK_THAT(refusal("{\"a\": \"\\n\\n\",\n  oops}"), says("line 2, column 3"));
    CHECK_THAT(refusal("{]"), says("line 1, column 2"));
    CHECK_THAT(refusal("{\"asset\": "), says("ends too soon"));
    CHECK_THAT(refusal(""), says("ends too soon"));
    CHECK_THAT(refusal("[]"), says("must be a JSON object"));
    CHECK_THAT(refusal("\xFF\xFE{"), says("UTF-16"));
    CHECK_THAT(refusal(std::string(1'000'000, '[')), says("nesting is past the limit"));
}

TEST_CASE("Data URIs are base64 or percent-encoded") {
    GltfFile file;
    file.set("/accessors/0",
             R"({"bufferView": 0, "componentType": 5121, "count": 1, "type": "VEC3"})");
    file.set("mode", "0").set("/bufferViews/0/byteLength", 3).set("/buffers/0/byteLength", 3);
    for (const char* uri : {R"("data:application/octet-stream;base64,+/9BAA==")",
                            R"("data:;base64,+/9B")", R"("data:,%FB%ffA")"}) {
        check_near(file.set("/buffers/0/uri", uri).mesh().positions.at(0), {251, 255, 65});
    }
    CHECK_THAT(file.set("/buffers/0/uri", R"("data:;base64,+/*B")").refusal(), says("base64"));
}

TEST_CASE("File names are unescaped") {
    const auto [uri, name] =
        GENERATE(table<std::string, std::string>({{"a%20b.bin", "a b.bin"},
                                                  {"a+b.bin", "a+b.bin"},
                                                  {"100%.bin", "100%.bin"},
                                                  {"%E2%9D%A4", "❤"},
                                                  {R"(C:\\me\\A.BIN)", "a.bin"}}));
    GltfFile file;
    const std::filesystem::path path = file.write(name, file.binary());
    CHECK(file.set("/buffers/0/uri", '"' + uri + '"').load().files.back() == path);
}

TEST_CASE("A buffer outside the model's folder needs a root") {
    GltfFile file;
    const std::filesystem::path outside = file.write("private/outside.bin", file.binary());
    const std::filesystem::path folder = file.write("model/a.gltf", "").parent_path();
    std::filesystem::create_symlink(outside, folder / "link.bin");
    for (const std::string& uri : std::vector<std::string>{
             "../private/outside.bin", "%2E%2E/private/outside.bin", "link.bin", outside}) {
        CAPTURE(uri);
        file.set("/buffers/0/uri", '"' + uri + '"');
        const std::filesystem::path model = file.write("model/a.gltf", file.text());
        CHECK_THAT(refusal_of(model), says("--root"));
        check_near(last_position(model, {.roots = {outside.parent_path()}}), {0, 1, 0});
    }
}
