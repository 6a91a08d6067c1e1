// The files that one frame gives, against values worked out by hand.
#include <bitsal/image_file.h>

#include <nlohmann/json.hpp>

#include "catch.h"
#include "cli/workspace.h"

namespace bitsal::test {
namespace {

const std::string render_quads = "bitsal render quads.gltf" + front_view;

// In `front_view`: a pixel of the wall, one of the slider, and one of neither.
constexpr int on_wall = 32 * 64 + 28;
constexpr int on_slider = 32 * 64 + 44;
constexpr int on_nothing = 0;

/// Intrinsics are refused beside it.
std::string without_fov(std::string command) {
    const std::string fov = " --fov 90";
    return command.erase(command.find(fov), fov.size());
}

}  // namespace

TEST_CASE_METHOD(Workspace, "every format holds the same picture") {
    succeed(render_quads);
    const Image image = picture("quads.png");
    CHECK_THAT(pixel_at(image, 44, 32)[0], WithinAbs(187.5, 1));
    CHECK_THAT(pixel_at(image, 44, 32)[1], WithinAbs(123.5, 1));
    CHECK(succeed(render_quads + " -o -") == read("quads.png"));
    CHECK(succeed(render_quads + " -o - --format raw") ==
          std::string(image.rgba.begin(), image.rgba.end()));

    succeed(render_quads + " -o deep.png --format png16");
    // 188 is 48316 in sixteen bits, which is farther from the true value than this.
    CHECK_THAT(read_image16(path("deep.png")).rgba[4 * on_slider],
               WithinAbs(65535 * srgb_from_linear(0.5), 40));

    succeed(render_quads + " -o linear.exr --exposure 2");
    CHECK_THAT(read_hdr_image(path("linear.exr")).values[3 * on_slider], WithinAbs(2, 1e-4));
}

TEST_CASE_METHOD(Workspace, "alpha is straight in a PNG and premultiplied in an EXR") {
    // Moved half a pixel, the wall's left edge halves column 23.
    const std::string command =
        render_quads +
        " --eye 0.0625,0,4 --target 0.0625,0,0 --background transparent --supersample 2";
    succeed(command + " && " + command + " -o quads.exr");
    const std::vector<int> edge = pixel_at(picture("quads.png"), 23, 32);
    CHECK(edge[0] == 255);
    CHECK_THAT(edge[3], WithinAbs(127.5, 0.5));
    CHECK_THAT(read_hdr_image(path("quads.exr")).values[3 * (32 * 64 + 23)], WithinAbs(0.5, 1e-4));
}

TEST_CASE_METHOD(Workspace, "depth, normals and ids line up, and the record names the ids") {
    succeed(render_quads + " --depth d.npy --normals n.npy --ids i.npy --record r.json");
    const auto depth = array<float>("d.npy", "(64, 64)");
    CHECK_THAT(depth[on_wall], WithinAbs(4, 1e-4));
    CHECK_THAT(depth[on_slider], WithinAbs(3, 1e-4));
    CHECK(depth[on_nothing] == 0);
    CHECK_THAT(array<float>("n.npy", "(64, 64, 3)")[3 * on_wall + 2], WithinAbs(1, 1e-4));

    const auto ids = array<std::uint32_t>("i.npy", "(64, 64)");
    const auto record = nlohmann::json::parse(read("r.json"));
    CHECK(ids[on_nothing] == 0);
    CHECK(record["ids"] == nlohmann::json{{{"id", ids[on_wall]}, {"name", "wall"}},
                                          {{"id", ids[on_slider]}, {"name", "slider"}}});

    succeed(render_quads + " --depth d.exr --ids i.png");
    CHECK(read_hdr_image(path("d.exr")).values[3 * on_slider] == depth[on_slider]);
    CHECK(read_image16(path("i.png")).rgba[4 * on_slider] == ids[on_slider]);
}

TEST_CASE_METHOD(Workspace, "the record's camera takes each depth back to its surface") {
    succeed(without_fov(render_quads) +
            " --size 80x60 --eye 2,3,5 --opencv-intrinsics 70,90,33,26 --depth d.npy --ids i.npy "
            "--record r.json");
    const auto camera = nlohmann::json::parse(read("r.json"))["camera"];
    const auto k = camera["opencv_intrinsics"].get<std::vector<double>>();
    const auto z_row = camera["opencv_pose"][2].get<std::vector<double>>();
    CHECK_THAT(k[2], WithinAbs(33, 1e-9));
    CHECK_THAT(camera["intrinsics"][3].get<double>(), WithinAbs(26.5, 1e-9));

    const auto depth = array<float>("d.npy", "(60, 80)");
    const auto ids = array<std::uint32_t>("i.npy", "(60, 80)");
    int hits = 0;
    double worst = 0;
    for (int v = 0; v < 60; ++v) {
        for (int u = 0; u < 80; ++u) {
            if (const double d = depth[v * 80 + u]; d > 0) {
                const double z = z_row[0] * (u - k[2]) / k[0] * d +
                                 z_row[1] * (v - k[3]) / k[1] * d + z_row[2] * d + z_row[3];
                // The wall has id 1 and lies at z = 0; the slider has 2 and lies at 1.
                worst = std::max(worst, std::abs(z - (ids[v * 80 + u] - 1.0)));
                ++hits;
            }
        }
    }
    CHECK(hits > 500);
    CHECK(worst < 2e-3);
}

TEST_CASE_METHOD(Workspace, "one camera in any convention gives one picture") {
    const std::string expected = succeed(render_quads + " -o - --record r.json");
    const std::string elsewhere =
        without_fov(render_quads) + " -o - --eye 9,9,9 --set camera.fov=20";
    CHECK(succeed(elsewhere) != expected);
    CHECK(succeed(elsewhere + " --intrinsics 32,32,32,32 --pose 1,0,0,0,0,1,0,0,0,0,1,4") ==
          expected);
    CHECK(succeed(elsewhere + " --opencv-intrinsics 32,32,31.5,31.5 --opencv-pose "
                              "1,0,0,0,0,-1,0,0,0,0,-1,4,0,0,0,1") == expected);
    write("list.json", "[" + nlohmann::json::parse(read("r.json"))["camera"].dump() + "]");
    CHECK(succeed(elsewhere + " --size 9x9 --cameras list.json") == expected);
}

}  // namespace bitsal::test
