#include <bitsal/error.h>

#include "stages/staged.h"

namespace bitsal::test {
namespace {

/// Kept, facing away, outside, through the near plane, and smaller than a pixel.
const std::string five_fates = R"(
[nodes.five.mesh]
positions = [[-3,0,0], [-1,0,0], [-2,2,0],   [1,0,0], [2,2,0], [3,0,0],   [5,0,0], [7,0,0], [6,2,0],
             [-1,-1,0], [0,-1,6], [1,-1,0],   [0.01,3.01,0], [0.02,3.01,0], [0.01,3.02,0]]
)";

const std::string square_over_wall = R"(
lights.sun.position = [1, 0, 1]
nodes.wall = { shape = "quad", size = 6 }
nodes.square = { shape = "quad", size = 1, position = [0, 0, 2] }
)";

}  // namespace

TEST_CASE("The frustum picture and the counts give each triangle's fate") {
    Staged staged(five_fates);
    staged.settings.camera.near = 1;
    staged.settings.shadows = 0;
    staged.settings.observer = {.eye = {1, 0, 16}, .target = {1, 0, 0}, .fov = 90};
    const Frame frame = staged.draw(Show::frustum);
    for (const char* meaning : {"1 kept", "1 clipped", "1 culled: facing away",
                                "1 culled: outside the frustum", "1 culled: covering no sample"}) {
        color_of(frame, meaning);
    }
    // The observer sees a unit as 2 pixels.
    const auto strongest = [&](int x, int y) {
        const Rgb color = color_at(frame, x, y);
        return std::ranges::max_element(color) - color.begin();
    };
    CHECK(strongest(25, 31) == 1);
    CHECK(color_at(frame, 35, 31)[0] > 2 * color_at(frame, 35, 31)[1]);
    CHECK(frame.counts.triangles == 5);
    CHECK(frame.counts.vertices == 15);
    CHECK(frame.counts.outside == 1);
    CHECK(frame.counts.clipped == 1);
    CHECK(frame.counts.facing_away == 1);
    CHECK(frame.counts.binned == 3);  // The clipped triangle is a quadrilateral.

    staged.settings.observer->eye = staged.settings.observer->target;
    CHECK_THROWS_AS(staged.draw(Show::frustum), Error);
}

TEST_CASE("Vertices and edges are drawn where they project, even those of back faces") {
    Staged staged(R"(nodes.back = { shape = "quad", size = 4.125, rotation = [0, 180, 0] })");
    const Frame points = staged.draw(Show::vertices);
    const Frame lines = staged.draw(Show::wireframe);
    const Rgb nothing = color_at(points, 0, 0);
    for (const int side : {15, 48}) {
        CHECK(color_at(points, side, 15) != nothing);
        CHECK(color_at(points, side, 32) == nothing);
        CHECK(color_at(lines, side, 32) != nothing);
        CHECK(color_at(lines, 32, side) != nothing);
    }
    CHECK(color_at(lines, 32, 22) == nothing);
}

TEST_CASE("Overdraw counts hidden layers, and tile load counts bounding boxes") {
    Staged staged(R"(
nodes.front = { shape = "quad", size = 2, position = [-2, 0, 0] }
nodes.behind = { shape = "quad", size = [10, 4], position = [0, 0, -1] }
)");
    staged.settings.width = 128;
    const Frame overdraw = staged.draw(Show::overdraw);
    CHECK(count_color(overdraw, color_of(overdraw, "2")) == 16 * 16);
    CHECK(count_color(overdraw, color_of(overdraw, "1")) == 64 * 26 - 16 * 16);
    const Frame tiles = staged.draw(Show::tiles);
    CHECK(tiles.counts.tiles == 2);
    CHECK(tiles.legend.back().meaning == "4 in a tile");
    CHECK(color_at(tiles, 2, 2)[1] > color_at(tiles, 120, 2)[1]);
}

TEST_CASE("Surface pictures hold the values that geometry predicts") {
    Staged staged(square_over_wall);
    const Frame depth = staged.draw(Show::depth);
    CHECK(color_at(depth, 32, 32) == color_of(depth, "2 away"));
    CHECK(color_at(depth, 50, 32) == color_of(depth, "4 away"));

    const Frame normals = staged.draw(Show::normals);
    CHECK(color_at(normals, 50, 32) == color_of(normals, "+Z"));
    // 255 times (42.5 / 48, 12.5 / 48)
    const Rgb uv = color_at(staged.draw(Show::uvs), 50, 20);
    CHECK(Rgb{uv[0], uv[1]} == Rgb{226, 66});

    const Frame ids = staged.draw(Show::triangles);
    std::set<Rgb> colors;
    count_pixels(ids, [&](const Rgb& color) { return colors.insert(color).second; });
    CHECK(colors.size() == 5);

    // The sun throws the square 2 units to the left.
    const Frame shadow = staged.draw(Show::shadow_term);
    CHECK(color_at(shadow, 16, 32) == color_of(shadow, "in shadow"));
    CHECK(color_at(shadow, 48, 32) == color_of(shadow, "lit"));
    CHECK(staged.draw(Show::shadow_map).legend.size() == 3);
    staged.settings.shadows = 0;
    color_of(staged.draw(Show::shadow_map), "no light casts a shadow into this view");
}

TEST_CASE("256 texels across 24 pixels are read at level 3") {
    Staged staged(R"(nodes.a = { shape = "quad", size = 3, material.map.pattern = "checker" })");
    const Frame frame = staged.draw(Show::mip_level);
    CHECK(count_color(frame, color_of(frame, "3")) == 24 * 24);
}

TEST_CASE("God rays alone are the picture of a black scene") {
    const std::string fog = "god_rays.density = 0.3\n";
    Staged staged(fog + square_over_wall);
    const Frame rays = staged.draw(Show::god_rays);
    CHECK(color_at(rays, 44, 32) != black);
    for (NodeId id = 0; id < staged.scene.size(); ++id) {
        for (Part& part : staged.scene.node(id).parts) {
            part.material = std::make_shared<Material>(
                Material{.base_color = {0, 0, 0, 1}, .passes = {{.shader = "unlit"}}});
        }
    }
    CHECK(rays.image == staged.draw().image);
}

TEST_CASE("NaN and infinite colors are found and counted") {
    Staged staged(R"(
nodes.a = { shape = "quad", position = [-2, 0, 0] }
nodes.b = { shape = "quad", position = [2, 0, 0], size = 2 }
nodes.c = { shape = "quad" }
)");
    for (const auto& [name, value] : {std::pair("a", NAN), {"b", INFINITY}}) {
        staged.scene.node(id_of(staged, name)).parts[0].material = std::make_shared<Material>(
            Material{.base_color = {1, value, 1, 1}, .passes = {{.shader = "unlit"}}});
    }
    const Frame frame = staged.draw(Show::nan);
    CHECK(color_at(frame, 16, 32) == color_of(frame, "64 NaN"));
    CHECK(color_at(frame, 48, 32) == color_of(frame, "256 infinite"));
}

TEST_CASE("A frame can stop after any triangle or tile") {
    Staged staged(
        R"(nodes.a = { shape = "quad", size = 8, segments = 4, material.shader = "unlit" })");
    for (const int triangles : {0, 2, 16, 30, 32, 1000}) {
        staged.settings.progress.triangles = triangles;
        CHECK(count_color(staged.draw(), white) == std::min(triangles, 32) * 128);
    }
    staged.settings.width = staged.settings.height = 128;
    staged.settings.progress.tiles = 3;
    const Frame frame = staged.draw();
    CHECK(count_color(frame, white) == 3 * 64 * 64);
    CHECK(color_at(frame, 100, 100) != white);
}

TEST_CASE("Stage pictures are the same in every build, and leave no trace in later frames") {
    Staged staged(R"(
god_rays.density = 0.2
lights.lamp = { type = "point", position = [1, 2, 3], intensity = 8 }
nodes.floor = { shape = "plane", size = 12, position = [0, -1, 0], material.map.pattern = "checker" }
nodes.ball = { shape = "sphere", segments = [12, 8], scale = [3, 1, 2] }
nodes.glass = { shape = "box", position = [1, 0, 2], material.color = [1, 0, 0, 0.5] }
nodes.dots = { shape = "box", topology = "points", size = 3 }
nodes.wires = { shape = "box", topology = "lines", size = 2 }
)");
    staged.settings.width = 40;
    staged.settings.height = 24;
    staged.settings.msaa = 4;
    staged.settings.shadows = 32;
    const Image before = staged.draw().image;
    const auto check_every_build = [&](const Settings& settings) {
        const Frame expected = staged.renderer.render(staged.scene, settings);
        for (const std::string& simd : available_simd()) {
            INFO(simd);
            Renderer other({.threads = 3, .simd = simd});
            const Frame& frame = other.render(staged.scene, settings);
            CHECK(frame.image == expected.image);
            CHECK(frame.counts.binned == expected.counts.binned);
            CHECK(frame.counts.fragments == expected.counts.fragments);
        }
    };
    Settings settings = staged.settings;
    for (const auto& [show, name, description] : stage_pictures()) {
        INFO(name);
        settings.show = show;
        check_every_build(settings);
    }
    for (const auto& [mistake, name, description] : classic_mistakes()) {
        settings.mistakes.insert(mistake);
    }
    check_every_build(settings);
    CHECK(staged.draw().image == before);
}

}  // namespace bitsal::test
