#include "cli/workspace.h"

#include <bitsal/image_file.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "catch.h"
#include "io/files.h"

namespace bitsal::test {
namespace {

constexpr const char* quads_gltf = R"({
  "asset": {"version": "2.0"},
  "scenes": [{"nodes": [0, 1]}],
  "nodes": [{"name": "wall", "mesh": 0}, {"name": "slider", "mesh": 1, "translation": [1, 0, 1]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
             {"primitives": [{"attributes": {"POSITION": 0}, "material": 1}]}],
  "materials": [{"doubleSided": true},
                {"doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.2, 0, 1]}}],
  "animations": [{"name": "slide", "samplers": [{"input": 1, "output": 2}],
                  "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
                 "min": [-1, -1, 0], "max": [1, 1, 0]},
                {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 2,
                 "type": "SCALAR", "min": [0], "max": [2]},
                {"bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 2,
                 "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 104}],
  "buffers": [{"uri": "quads.bin", "byteLength": 104}]
})";

constexpr std::array<float, 26> quads_numbers{-1, -1, 0, 1,  -1, 0, 1,  1, 0,
                                              -1, -1, 0, 1,  1,  0, -1, 1, 0,  // Corners.
                                              0,  2,                           // Times.
                                              1,  0,  1, -3, 0,  1};  // The slider's positions.

}  // namespace

Workspace::Workspace() {
    std::string name = std::filesystem::temp_directory_path() / "bitsal-cli-XXXXXX";
    REQUIRE(::mkdtemp(name.data()) != nullptr);
    folder_ = name;
    write("quads.gltf", quads_gltf);
    write("quads.bin", {reinterpret_cast<const char*>(quads_numbers.data()), sizeof quads_numbers});
}

Workspace::~Workspace() {
    std::error_code ignored;
    remove_all(folder_, ignored);
}

Outcome Workspace::shell(const std::string& script) const {
    const std::string prelude =
        R"(cd "$1" && exec </dev/null >out 2>err && cd work || exit 99; PATH=$2:$PATH; )"
        "unset DISPLAY WAYLAND_DISPLAY; set -o pipefail\n";
    const std::string text = prelude + script;
    const std::array<const char*, 7> words{
        "bash", "-c", text.c_str(), "test", folder_.c_str(), BITSAL_PROGRAM_DIR};
    pid_t child = 0;
    REQUIRE(::posix_spawnp(&child, "bash", nullptr, nullptr, const_cast<char**>(words.data()),
                           environ) == 0);
    int status = 0;
    rusage usage{};
    REQUIRE(::wait4(child, &status, 0, &usage) == child);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../out"),
            read("../err"), usage.ru_maxrss};
}

std::string Workspace::succeed(const std::string& script) const {
    const Outcome outcome = shell(script);
    INFO(script << "\n" << outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
}

void Workspace::refuse(const std::string& script, const std::vector<std::string>& mentions) const {
    const auto before = files(".");
    const Outcome outcome = shell(script);
    INFO(script << "\n" << outcome.err);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    for (const std::string& mention : mentions) {
        INFO("should mention " << mention);
        CHECK(outcome.err.find(mention) != std::string::npos);
    }
    CHECK((files(".") == before));
}

void Workspace::write(const std::string& name, const std::string& bytes) const {
    create_directories(path(name).parent_path());
    write_file(path(name), bytes);
}

std::string Workspace::read(const std::string& name) const { return io::read_file(path(name)); }

Image Workspace::picture(const std::string& name) const { return read_image(path(name)); }

std::map<std::string, std::string> Workspace::files(const std::string& folder) const {
    std::map<std::string, std::string> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path(folder))) {
        if (entry.is_regular_file()) {
            found[entry.path().lexically_relative(path(folder))] = io::read_file(entry.path());
        }
    }
    return found;
}

std::string Workspace::array_bytes(const std::string& name, const std::string& shape) const {
    const std::string bytes = read(name);
    const std::size_t header_end = bytes.find('\n') + 1;
    REQUIRE(bytes.find("'shape': " + shape) < header_end);
    return bytes.substr(header_end);
}

std::vector<int> pixel_at(const Image& image, int x, int y) {
    const auto first = image.rgba.begin() + 4L * (y * image.width + x);
    return {first, first + 4};
}

}  // namespace bitsal::test
