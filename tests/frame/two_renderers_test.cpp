#include <bitsal/bitsal.h>

#include <future>

#include "catch.h"

namespace bitsal {

TEST_CASE("two renderers that share a scene draw at once what each draws alone") {
    Scene scene;
    scene.add({.parts = {{std::make_shared<Mesh>(make_torus())}}});
    const auto draw = [&scene](double first_orbit) {
        Renderer renderer({.threads = 2});
        std::vector<Image> images;
        for (int frame = 0; frame < 8; ++frame) {
            Settings settings{.width = 96, .height = 96, .shadows = 128};
            settings.camera.orbit = first_orbit + 5 * frame;
            images.push_back(renderer.render(scene, settings).image);
        }
        return images;
    };
    auto other = std::async(std::launch::async, draw, 45);
    const std::vector<Image> mine = draw(0);
    CHECK((other.get() == draw(45)));
    CHECK((mine == draw(0)));
    CHECK((mine[0] != mine[1]));
}

TEST_CASE("a folder without shaders is refused, and harms no other") {
    CHECK_THROWS_AS(load_shaders("no-such-folder"), Error);
    CHECK(describe_shader("unlit").shades_surface);
}

}  // namespace bitsal
