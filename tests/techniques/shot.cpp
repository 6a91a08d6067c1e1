#include "techniques/shot.h"

#include <bitsal/load.h>
#include <fmt/core.h>

#include "io/scratch_folder.h"

namespace bitsal::test {

Shot::Shot(const std::string& scene, const Overrides& overrides) {
    Overrides all{"output.size=101,101", "output.msaa=1",       "output.background=0,0,0",
                  "output.tonemap=none", "lighting.ambient=0",  "lighting.shadows=512",
                  "camera.eye=0,0,10",   "camera.target=0,0,0", "camera.near=0.1"};
    const bool has_lens = std::ranges::any_of(
        overrides, [](const std::string& entry) { return entry.starts_with("camera.fov"); });
    if (!has_lens) {
        all.emplace_back("camera.ortho=10.1");
    }
    all.insert(all.end(), overrides.begin(), overrides.end());
    const Document document =
        load(ScratchFolder().write("scene.toml", "format = 1\n" + scene), {.overrides = all});
    frame = Renderer({.threads = 1})
                .render(document.scene, document.settings,
                        {.linear = true, .display = true, .depth = true, .normals = true});
}

const float* Shot::pixel(const FloatImage& image, const glm::dvec3& place) const {
    const glm::dvec4 clip =
        frame.camera.clip_from_view * frame.camera.view_from_world * glm::dvec4(place, 1);
    const auto x = static_cast<int>((0.5 + 0.5 * clip.x / clip.w) * image.width);
    const auto y = static_cast<int>((0.5 - 0.5 * clip.y / clip.w) * image.height);
    if (x < 0 || x >= image.width || y < 0 || y >= image.height) {
        FAIL(toml(place) << " is outside the picture");
    }
    return &image.values.at((static_cast<std::size_t>(y) * image.width + x) * image.channels);
}

glm::dvec3 Shot::color(double x, double y, double z) const {
    const float* rgb = pixel(frame.linear, {x, y, z});
    return {rgb[0], rgb[1], rgb[2]};
}

glm::dvec3 Shot::shown(double x, double y) const {
    const float* rgb = pixel(frame.display, {x, y, 0});
    return {linear_from_srgb(rgb[0]), linear_from_srgb(rgb[1]), linear_from_srgb(rgb[2])};
}

glm::dvec3 Shot::normal(double x, double y) const {
    const float* xyz = pixel(frame.normals, {x, y, 0});
    return {xyz[0], xyz[1], xyz[2]};
}

double Shot::height(double x, double y) const { return 10 - *pixel(frame.depth, {x, y, 0}); }

double Shot::total() const {
    double sum = 0;
    for (std::size_t green = 1; green < frame.linear.values.size(); green += 4) {
        sum += frame.linear.values[green];
    }
    return sum;
}

double off_by(const glm::dvec3& actual, const glm::dvec3& expected) {
    UNSCOPED_INFO(toml(actual) << " should be " << toml(expected));
    return glm::distance(actual, expected);
}

std::string toml(const glm::dvec3& vector) {
    return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

}  // namespace bitsal::test
