// Every scene in scenes/ must draw exactly its picture in golden/. To accept a change, run
//
//     BITSAL_UPDATE_GOLDEN=1 ./dev test -R techniques
//
// and look at each picture that `git status` then lists.
#include <bitsal/image_file.h>
#include <bitsal/load.h>
#include <bitsal/renderer.h>

#include <cstdlib>

#include "catch.h"

namespace bitsal::test {

TEST_CASE("Every scene draws its golden image", "[golden]") {
    const std::filesystem::path root = BITSAL_SOURCE_DIR;
    const std::filesystem::path golden = root / "tests/techniques/golden";
    const bool update = std::getenv("BITSAL_UPDATE_GOLDEN") != nullptr;
    Renderer renderer;
    std::ptrdiff_t scenes = 0;
    for (const auto& entry : std::filesystem::directory_iterator(root / "scenes")) {
        const std::filesystem::path& path = entry.path();
        if (path.extension() != ".toml") {
            continue;
        }
        INFO(path.filename() << ": if it is meant to change, see the top of golden_test.cpp");
        const Document document = load(path, {.overrides = {"output.size=160,90"}});
        CHECK(document.warnings.empty());
        const Image& image = renderer.render(document.scene, document.settings).image;
        const std::filesystem::path expected = golden / path.filename().replace_extension(".png");
        if (update) {
            write_png(expected, image);
        }
        const bool same = image == read_image(expected);
        CHECK(same);
        ++scenes;
    }
    // No picture outlives its scene.
    CHECK(scenes == std::distance(std::filesystem::directory_iterator(golden), {}));
}

}  // namespace bitsal::test
