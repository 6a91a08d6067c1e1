// What the targets share.
#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "fuzz/targets.h"

namespace bitsal::fuzz {
namespace {

struct SeedCopy {
    SeedCopy() {
        if (::mkdtemp(path.data()) == nullptr) {
            throw std::system_error(errno, std::generic_category(), path);
        }
        std::filesystem::copy(seed_folder, path, std::filesystem::copy_options::recursive);
    }
    SeedCopy(const SeedCopy&) = delete;
    ~SeedCopy() { std::filesystem::remove_all(path); }

    std::string path = std::filesystem::temp_directory_path() / "bitsal-fuzz-XXXXXX";
};

}  // namespace

std::string_view take_part(std::string_view& input) {
    constexpr std::string_view divider = "\n=====\n";
    const std::string_view part = input.substr(0, input.find(divider));
    input.remove_prefix(std::min(part.size() + divider.size(), input.size()));
    return part;
}

std::filesystem::path save(const std::string& name, std::string_view bytes) {
    static const SeedCopy folder;
    std::filesystem::path path = folder.path + "/" + name;
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

Renderer& renderer() {
    static Renderer shared({.threads = 1});
    return shared;
}

const Frame& render_small(const Scene& scene, Settings settings, const Outputs& outputs) {
    validate(settings);
    settings.width = std::min(settings.width, 9);
    settings.height = std::min(settings.height, 6);
    settings.supersample = std::min(settings.supersample, 2);
    settings.shadows = std::min(settings.shadows, 16);
    settings.god_rays.steps = std::min(settings.god_rays.steps, 4);
    if (!settings.ambient && !settings.environment) {
        settings.ambient = glm::vec3(0.1f);
    }
    return renderer().render(scene, settings, outputs);
}

Scene one_triangle() {
    const Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    Scene scene;
    scene.add({.name = "triangle", .parts = {{std::make_shared<Mesh>(mesh)}}});
    return scene;
}

}  // namespace bitsal::fuzz
