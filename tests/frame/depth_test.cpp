#include "frame/test_scene.h"

namespace bitsal::test {
namespace {

TEST_CASE("Where two surfaces cross, the nearer shows, in either order") {
    for (const bool slope_first : {false, true}) {
        Scene scene;
        for (const bool is_slope : {slope_first, !slope_first}) {
            add_mesh(scene,
                     is_slope ? quad({0, 0, -8}, {0, -16, -8}, {16, -16, 8}, {16, 0, 8})
                              : rectangle(0, 0, 16, 16),
                     unlit(is_slope ? glm::vec4(1) : glm::vec4(0.5, 0.5, 0.5, 1)));
        }
        const Frame frame = draw(scene, pixel_view(16, 16));
        check_picture(frame, 0, [](int x, int) { return x < 8 ? 0.5 : 1; });
        CHECK_THAT(depth_at(frame, 2, 5), WithinAbs(100, 1e-4));
        CHECK_THAT(depth_at(frame, 12, 5), WithinAbs(95.5, 1e-4));
    }
}

TEST_CASE(
    "At equal depth the first triangle of the first node wins, however meshlets shuffle them") {
    // Later layers are wider on the left, which puts them first along a curve through space.
    Mesh layers;
    for (int layer = 0; layer < 600; ++layer) {
        layers.positions.insert(layers.positions.end(),
                                {{-40 - layer, 8, 0}, {16, -60, 0}, {16, 8, 0}});
        layers.colors.insert(layers.colors.end(), 3, glm::vec4(layer == 0 ? 1 : 0, 0, 0, 1));
    }
    Scene scene = scene_of(layers);
    add_mesh(scene, rectangle(0, 0, 16, 16));
    check_picture(draw(scene, pixel_view(16, 16)), 0, [](int, int) { return glm::dvec3(1, 0, 0); });
}

TEST_CASE("Under hundreds of layers, the coarse depth test hides only what is hidden") {
    Seeded random(21);
    Settings settings = pixel_view(150, 90);
    settings.msaa = GENERATE(1, 4);
    std::vector<glm::dvec2> height_and_gray(150 * 90, {-1, 0});
    Scene scene;
    for (int layer = 0; layer < 300; ++layer) {
        const glm::ivec2 first(random.whole(-40, 140), random.whole(-40, 80));
        const glm::ivec2 end = first + glm::ivec2(random.whole(1, 90), random.whole(1, 90));
        const int height = random.whole(0, 40);
        const double gray = (layer + 1) / 512.0;
        Material material = unlit({gray, gray, gray, 1});
        material.alpha_mode = layer % 5 == 0 ? AlphaMode::mask : AlphaMode::opaque;
        const glm::vec4 sides(first, end);
        add_mesh(scene, rectangle(sides.x, sides.y, sides.z, sides.w, static_cast<float>(height)),
                 material);
        for (int y = std::max(first.y, 0); y < std::min(end.y, 90); ++y) {
            for (int x = std::max(first.x, 0); x < std::min(end.x, 150); ++x) {
                if (height > height_and_gray[y * 150 + x].x) {
                    height_and_gray[y * 150 + x] = {height, gray};
                }
            }
        }
    }
    check_picture(draw(scene, settings), 0,
                  [&](int x, int y) { return height_and_gray[y * 150 + x].y; });
}

TEST_CASE("A heap of crossing triangles looks as it does with one lane, which has no coarse test") {
    Seeded random(22);
    Mesh heap;
    for (int corner = 0; corner < 3 * 150; ++corner) {
        heap.positions.emplace_back(random.between(-3, 3), random.between(-3, 3),
                                    random.between(-4, -2));
    }
    Material material = matte();
    material.double_sided = true;
    Settings settings = perspective_view(70, 66);
    settings.msaa = GENERATE(1, 4);
    settings.shadows = 70;
    settings.sun = glm::dvec3(1, 1, 3);
    draw_at_every_width(scene_of(heap, material), settings, {.linear = true});
}

TEST_CASE("God rays leave a blended surface hidden where it is behind an opaque one") {
    Scene scene = scene_of(rectangle(0, 0, 70, 16, 5), unlit({0, 0, 0, 1}));
    add_mesh(scene, rectangle(0, 0, 140, 16), unlit({1, 1, 1, 0.5}));
    Settings settings = pixel_view(140, 16);
    settings.msaa = GENERATE(1, 4);
    settings.god_rays.density = 1e-6;
    check_picture(draw(scene, settings), 1e-3, [](int x, int) { return x < 70 ? 0 : 0.5; });
}

TEST_CASE("Reversed depth tells apart surfaces a part in ten thousand apart, near and far") {
    for (const float distance : {0.02f, 3.0f, 4e5f}) {
        Scene scene;
        for (const float z : {-distance * 1.0001f, -distance}) {
            add_mesh(scene,
                     quad({3 * z, -3 * z, z}, {3 * z, 3 * z, z}, {-3 * z, 3 * z, z},
                          {-3 * z, -3 * z, z}),
                     unlit(glm::vec4(glm::vec3(z == -distance ? 1 : 0), 1)));
        }
        Settings settings = perspective_view(32, 32);
        settings.camera.near = 0.01;
        settings.camera.far = 1e6;
        const Frame frame = draw(scene, settings);
        check_picture(frame, 0, [](int, int) { return 1; });
        CHECK_THAT(depth_at(frame, 3, 20) / distance, WithinAbs(1, 1e-5));
    }
}

TEST_CASE("Each depth compare passes what its name says") {
    // Whether a fragment passes that is nearer, as near, and farther.
    const std::pair<DepthCompare, std::string> cases[] = {
        {DepthCompare::nearer, "y--"},  {DepthCompare::nearer_or_equal, "yy-"},
        {DepthCompare::equal, "-y-"},   {DepthCompare::farther_or_equal, "-yy"},
        {DepthCompare::farther, "--y"}, {DepthCompare::always, "yyy"}};
    for (const auto& [compare, passes] : cases) {
        Scene scene = scene_of(rectangle(0, 0, 3, 1), unlit({0, 0, 0, 1}));
        Material material = unlit();
        material.passes[0].depth_compare = compare;
        for (const float x : {0.0f, 1.0f, 2.0f}) {
            add_mesh(scene, rectangle(x, 0, x + 1, 1, 1 - x), material);
        }
        check_picture(draw(scene, pixel_view(3, 1)), 0,
                      [&passes = passes](int x, int) { return passes[x] == 'y'; });
    }
}

TEST_CASE("A line that runs past the eye faces it all along, at any scale") {
    const float scale = GENERATE(1e-15f, 1.0f, 1e15f);
    const Mesh line{.topology = Topology::lines,
                    .positions = {glm::vec3(0, -1, 3) * scale, glm::vec3(0, -1, -20) * scale}};
    Material material = shaded_by("normals");
    material.passes[0].line_width = 3;
    Settings settings = perspective_view(33, 64);
    settings.camera.near = 0.1 * scale;
    settings.camera.far = 100 * scale;
    check_picture(draw(scene_of(line, material), settings), 0.005, [&](int x, int y) {
        return x == 16 && y > 36 ? 0.5 - 0.5 * glm::normalize(seen_at(settings, 16.5, y + 0.5))
                                 : glm::dvec3(-1);
    });
}

TEST_CASE("Varyings and depth are those of the point that a pixel's ray meets") {
    // One floor lies ahead. The other starts behind the eye, so the near plane cuts it.
    for (const float start : {-0.5f, 4.0f}) {
        Mesh floor = quad({-30, -1, -20}, {-30, -1, start}, {30, -1, start}, {30, -1, -20});
        const auto paint = [](const glm::dvec3& p) {
            return glm::dvec3(p.x / 60 + 0.5, (4 - p.z) / 24, 0);
        };
        for (const glm::vec3& corner : floor.positions) {
            floor.colors.emplace_back(paint(corner), 1);
        }
        const Settings settings = perspective_view(90, 70);
        const Frame frame = draw(scene_of(floor), settings);
        double worst_depth = 0;
        check_picture(frame, 2e-5, [&](int x, int y) {
            const glm::dvec3 ray = seen_at(settings, x + 0.5, y + 0.5);
            const double depth = -1 / ray.y;
            if (depth < 0 || depth > 20) {
                return glm::dvec3(0);
            }
            worst_depth = std::max(worst_depth, std::abs(depth_at(frame, x, y) / depth - 1));
            return paint(ray * depth);
        });
        CHECK(worst_depth < 2e-3);  // Corners snap by up to 1/512 of a pixel, which tilts it.
    }
}

}  // namespace
}  // namespace bitsal::test
