// The one-lane replay must come to the very color that the wide build drew.
#include <bitsal/bitsal.h>

#include <random>
#include <set>

#include "catch.h"

namespace bitsal {
namespace {

void check_random_pixels(Renderer& renderer, const Scene& scene, const Settings& settings) {
    Explainer explainer(renderer, scene, settings);
    const Image image = explainer.frame().image;
    std::mt19937 random(scene.size() + settings.msaa);
    for (int count = 0; count < 16; ++count) {
        // The first is the last of its row and column, where tiles and the ray grid end.
        const int x = count == 0 ? image.width - 1 : static_cast<int>(random() % image.width);
        const int y = count == 0 ? image.height - 1 : static_cast<int>(random() % image.height);
        const PixelExplanation told = explainer.pixel(x, y);
        INFO(to_text(told));
        const auto drawn = image.rgba.begin() + 4L * (y * image.width + x);
        REQUIRE(std::vector<int>(told.color.begin(), told.color.end()) ==
                std::vector<int>(drawn, drawn + 4));
        if (count % 4 == 1 && !told.fragments.empty() && told.fragments[0].fate == Fate::visible) {
            CHECK(explainer.triangle(told.fragments[0].triangle).fate == Fate::visible);
            const Element vertex{told.fragments[0].triangle.node};
            CHECK(explainer.vertex(vertex).matrices.size() == 4);
        }
    }
}

TEST_CASE("the explained color is the rendered one, in every shipped scene") {
    Renderer renderer;
    int scenes = 0;
    const std::filesystem::directory_iterator folder(BITSAL_SOURCE_DIR "/scenes");
    for (const auto& file : std::set(begin(folder), end(folder))) {
        if (file.path().extension() != ".toml") {
            continue;
        }
        INFO(file.path());
        const Document document = load(file.path(), {.allow_code = true});
        Settings settings = document.settings;
        settings.width = 131;
        settings.height = 75;
        settings.shadows = std::min(settings.shadows, 256);
        settings.time = 0.7;
        settings.msaa = 4;
        check_random_pixels(renderer, document.scene, settings);

        // Each scene again, with what it may not use by itself.
        settings.msaa = scenes % 2 == 0 ? 1 : 4;
        settings.god_rays.density = 0.05;
        settings.god_rays.scale = 1 + scenes % 3;
        settings.supersample = scenes % 5 == 0 ? 2 : 1;
        settings.screen_passes.resize(scenes % 4, {"vignette"});
        settings.background = scenes % 7 == 0 ? std::nullopt : settings.background;
        check_random_pixels(renderer, document.scene, settings);
        ++scenes;
    }
    CHECK(scenes >= 20);
}

}  // namespace
}  // namespace bitsal
