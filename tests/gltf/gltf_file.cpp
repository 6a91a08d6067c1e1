#include "gltf_file.h"

#include <bitsal/error.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

namespace {

nlohmann::json with_buffer(nlohmann::json json, const nlohmann::json& buffer) {
    nlohmann::json& first = json["buffers"][0];
    for (const auto& member : buffer.items()) {
        first.emplace(member.key(), member.value());
    }
    return json;
}

}  // namespace

GltfFile::GltfFile()
    : json_(std::make_unique<nlohmann::json>(nlohmann::json::parse(R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})"))) {
    std::string pattern = std::filesystem::temp_directory_path() / "bitsal-gltf-XXXXXX";
    REQUIRE(::mkdtemp(pattern.data()) != nullptr);
    folder_ = pattern;
    floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
}

GltfFile::~GltfFile() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

GltfFile& GltfFile::set(const std::string& place, const std::string& json) {
    const std::string from_root = place[0] == '/' ? place : "/meshes/0/primitives/0/" + place;
    (*json_)[nlohmann::json::json_pointer(from_root)] = nlohmann::json::parse(json);
    return *this;
}

GltfFile& GltfFile::set(const std::string& place, std::size_t number) {
    return set(place, std::to_string(number));
}

std::size_t GltfFile::add(const std::string& array, const std::string& json) {
    (*json_)[array].push_back(nlohmann::json::parse(json));
    return (*json_)[array].size() - 1;
}

std::size_t GltfFile::view(const std::string& bytes) {
    const nlohmann::json view{
        {"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
    binary_ += bytes + std::string(-bytes.size() % 4, '\0');
    return add("bufferViews", view.dump());
}

std::size_t GltfFile::accessor(const std::string& type, int component, const std::string& bytes,
                               bool normalized) {
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    const std::size_t size = component < 5122 ? 1 : component < 5125 ? 2 : 4;
    const nlohmann::json accessor{{"bufferView", view(bytes)},
                                  {"type", type},
                                  {"componentType", component},
                                  {"normalized", normalized},
                                  {"count", bytes.size() / (width * size)}};
    return add("accessors", accessor.dump());
}

std::size_t GltfFile::floats(const std::string& type, const std::vector<float>& numbers) {
    return accessor(type, 5126, bytes_of(numbers));
}

std::string GltfFile::text() const {
    return with_buffer(*json_, {{"byteLength", binary_.size()}, {"uri", "data.bin"}}).dump();
}

std::string GltfFile::glb() const {
    std::string json = with_buffer(*json_, {{"byteLength", binary_.size()}}).dump();
    json.append(-json.size() % 4, ' ');
    const auto word = [](std::size_t number) {
        return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(number)});
    };
    const std::string chunks =
        word(json.size()) + "JSON" + json + word(binary_.size()) + "BIN" + '\0' + binary_;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

std::vector<std::string> GltfFile::places() const {
    const nlohmann::json flat = json_->flatten();
    std::vector<std::string> places;
    for (const auto& member : flat.items()) {
        places.push_back(member.key());
    }
    return places;
}

std::filesystem::path GltfFile::write(const std::string& name, const std::string& bytes) const {
    std::filesystem::path path = folder_ / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

bitsal::Document GltfFile::load(const bitsal::LoadOptions& options) const {
    write("data.bin", binary_);
    return bitsal::load(write("model.gltf", text()), options);
}

bitsal::Mesh GltfFile::mesh() const { return *load().scene.node(0).parts.at(0).mesh; }

bitsal::Material GltfFile::material() const { return *load().scene.node(0).parts.at(0).material; }

std::string GltfFile::refusal() const {
    write("data.bin", binary_);
    return refusal_of(write("model.gltf", text()));
}

std::string refusal_of(const std::filesystem::path& path, const bitsal::LoadOptions& options) {
    try {
        bitsal::load(path, options);
    } catch (const bitsal::Error& error) {
        CHECK_THAT(error.what(), says(path.filename()));
        return error.what();
    }
    return "it loaded";
}

void check_near(const glm::dvec3& got, const glm::dvec3& expected, double tolerance) {
    for (int axis = 0; axis < 3; ++axis) {
        CAPTURE(axis);
        CHECK_THAT(got[axis], WithinAbs(expected[axis], tolerance));
    }
}
