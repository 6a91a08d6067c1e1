// `bitsal view` as people meet it: a real window, worked by mouse and keys, and judged by what is
// on the screen. The picture is at the window's top left, and the window at the screen's.
#include <fstream>

#include "two_squares.h"
#include "virtual_screen.h"

namespace bitsal::test {
namespace {

class OpenWindow {
public:
    void open(const std::string& name) {
        program.emplace(std::vector<std::string>{BITSAL_PROGRAM, "view", name, "--allow-code"},
                        folder.path);
        VirtualScreen::on_window("windowmove 0 0");
    }

    bool shows(const Image& picture) const {
        return screen.screenshot(0, 0, picture.width, picture.height) == picture;
    }
    bool comes_to_show(const Image& picture) const {
        return eventually([&] { return shows(picture); });
    }
    bool comes_to_have(int x, int y, const std::vector<std::uint8_t>& rgba) const {
        return eventually([&] { return screen.screenshot(x, y, 1, 1).rgba == rgba; });
    }

    std::filesystem::path saved_by(const std::string& key, const std::string& name) const {
        VirtualScreen::input("key " + key);
        REQUIRE(eventually([&] { return exists(folder.path / name); }));
        return folder.path / name;
    }

    void quit() {
        VirtualScreen::input("key ctrl+q");
        REQUIRE(eventually([&] { return program->status().has_value(); }));
        CHECK(program->status() == 0);
    }

    ScratchFolder folder;
    std::filesystem::path scene = folder.write("scene.toml", two_squares);
    VirtualScreen screen{1400, 800};
    std::optional<Process> program;
};

const std::vector<std::uint8_t> error_red{84, 22, 26, 255};

std::string shader_of_color(const std::string& color) {
    return "#include <bitsal/shader.h>\nnamespace bitsal::shading::mine {\n"
           "struct Params : Parameters {};\n"
           "Vec3 fragment(const Params&, const Surface&, const Lighting&) { return Vec3(" +
           color + "); }\nBITSAL_SHADER(\"mine\");\n}\n";
}

}  // namespace

TEST_CASE_METHOD(OpenWindow, "a visit: open, orbit, resize, save, quit and reopen") {
    open("scene.toml");
    const Image first = rendered(scene);
    REQUIRE(comes_to_show(first));
    CHECK((read_image(saved_by("F12", "scene-1.png")) == first));

    // Half a turn is the picture's height, so 80 pixels to the left are 45 degrees to the right.
    VirtualScreen::input("mousemove 300 100 mousedown 1 mousemove 220 100 mouseup 1");
    const std::filesystem::path orbited = saved_by("ctrl+s", "scene-1.toml");
    const glm::dvec3 eye = load(orbited).settings.camera.eye.value();
    CHECK(glm::distance(eye, glm::dvec3(std::sqrt(8.0), 0, std::sqrt(8.0))) < 1e-5);
    REQUIRE(comes_to_show(rendered(orbited)));

    VirtualScreen::on_window("windowsize 1140 512");
    const Image larger = rendered(orbited, {"output.size=700x400"});
    REQUIRE(comes_to_show(larger));
    CHECK((read_image(saved_by("F12", "scene-2.png")) == larger));
    saved_by("ctrl+s", "scene-2.toml");
    quit();

    open("scene-2.toml");
    REQUIRE(comes_to_show(larger));
    quit();
    CHECK(std::string(std::istreambuf_iterator(std::ifstream(scene).rdbuf()), {}) == two_squares);
}

TEST_CASE_METHOD(OpenWindow, "stages and the scrubber show what `render` does") {
    open("scene.toml");
    REQUIRE(comes_to_show(rendered(scene)));
    VirtualScreen::input("mousemove 10 10 key Next Next");
    REQUIRE(comes_to_show(rendered(scene, {"stages.show=wireframe"})));
    VirtualScreen::input("key Prior Prior period period");
    REQUIRE(comes_to_show(rendered(scene, {"stages.triangles=1"})));
}

TEST_CASE_METHOD(OpenWindow, "a click magnifies the pixel") {
    open("scene.toml");
    REQUIRE(comes_to_show(rendered(scene)));
    const glm::ivec2 in_magnifier(560 + 40, 100);
    VirtualScreen::input("mousemove 280 160 click 1");
    REQUIRE(comes_to_have(in_magnifier.x, in_magnifier.y, {255, 0, 0, 255}));
    VirtualScreen::input("mousemove 20 20 click 1");
    REQUIRE(comes_to_have(in_magnifier.x, in_magnifier.y, {0, 0, 64, 255}));
}

TEST_CASE_METHOD(OpenWindow, "a saved shader appears, and a broken one keeps the last picture") {
    folder.write("mine.cpp", shader_of_color("0.0f, 1.0f, 0.0f"));
    folder.write("scene.toml", replaced(two_squares, "unlit", "mine.cpp"));
    open("scene.toml");
    REQUIRE(comes_to_have(280, 160, {0, 255, 0, 255}));

    folder.write("mine.cpp", shader_of_color("no_such_name"));
    REQUIRE(comes_to_have(2, 2, error_red));
    CHECK(comes_to_have(280, 160, {0, 255, 0, 255}));

    folder.write("mine.cpp", shader_of_color("1.0f, 0.0f, 1.0f"));
    REQUIRE(comes_to_have(280, 160, {255, 0, 255, 255}));
    CHECK(comes_to_show(rendered(scene)));
}

TEST_CASE_METHOD(OpenWindow, "saved scenes and textures appear, and broken ones are reported") {
    open("scene.toml");
    REQUIRE(comes_to_have(280, 160, {255, 0, 0, 255}));
    folder.write("scene.toml", two_squares + "nodes.oops = {");
    REQUIRE(comes_to_have(2, 2, error_red));

    folder.write("map.png", encode_png({1, 1, {0, 255, 255, 255}}));
    folder.write("scene.toml", replaced(two_squares, R"(color = "#ff0000")", R"(map = "map.png")"));
    REQUIRE(comes_to_have(280, 160, {0, 255, 255, 255}));

    folder.write("map.png", "not a picture");
    REQUIRE(comes_to_have(2, 2, error_red));
    CHECK(comes_to_have(280, 160, {0, 255, 255, 255}));

    folder.write("map.png", encode_png({1, 1, {255, 255, 0, 255}}));
    REQUIRE(comes_to_have(280, 160, {255, 255, 0, 255}));
    CHECK(comes_to_show(rendered(scene)));
}

}  // namespace bitsal::test
