#include "frame/test_scene.h"

namespace bitsal::test {
namespace {

TEST_CASE("Each blend mode follows its formula, over a surface and over the background") {
    const glm::dvec3 source(0.8, 0.4, 0.1);
    const glm::dvec3 behind(0.21586);  // 128 in sRGB.
    const std::pair<Blend, glm::dvec3> cases[] = {
        {Blend::opaque, source},
        {Blend::alpha, source * 0.25 + behind * 0.75},
        {Blend::additive, source * 0.25 + behind},
        {Blend::multiply, behind * (0.75 + source * 0.25)}};
    for (const auto& [mode, result] : cases) {
        Material glass = unlit({source, 0.25});
        glass.passes[0].blend = mode;
        Scene scene = scene_of(rectangle(0, 0, 8, 4, 1), glass);
        add_mesh(scene, rectangle(0, 0, 4, 4), unlit({behind, 1}));
        Settings settings = pixel_view(8, 4);
        settings.background = glm::u8vec3(128);
        CAPTURE(mode);
        check_picture(draw(scene, settings), 1e-5, [&result = result](int, int) { return result; });
    }
}

TEST_CASE("Transparent objects blend from far to near, and opaque ones hide them") {
    Scene scene = scene_of(rectangle(0, 0, 8, 4, 3), unlit({1, 0, 0, 0.5}));
    add_mesh(scene, rectangle(0, 0, 8, 4, 1), unlit({0, 1, 0, 0.5}));
    add_mesh(scene, rectangle(4, 0, 8, 4, 2), unlit({0, 0, 1, 1}));
    check_picture(draw(scene, pixel_view(8, 4)), 1e-6, [](int x, int) {
        return x < 4 ? glm::dvec3(0.5, 0.25, 0) : glm::dvec3(0.5, 0, 0.5);
    });
}

TEST_CASE("The triangles of one mesh blend in the file's order, clipped or not, on any thread") {
    // Specks come between the layers, so that those fall into many meshlets and jobs.
    Seeded random(10);
    Mesh mesh;
    double expected = 0;
    for (int layer = 0; layer < 150; ++layer) {
        const float reach = layer % 3 == 0 ? 1e6f : 300.0f;
        const auto z = static_cast<float>(random.between(-50, 50));
        const double gray = random.between(0, 1);
        mesh.positions.insert(mesh.positions.end(), {{-1, 1, z}, {-1, -reach, z}, {reach, 1, z}});
        mesh.positions.resize(mesh.positions.size() + 3 * random.whole(0, 40), glm::vec3(0));
        mesh.colors.resize(mesh.positions.size(), glm::vec4(glm::dvec3(gray), 1));
        expected += (gray - expected) / 32;
    }
    Settings settings = pixel_view(70, 6);
    settings.msaa = GENERATE(1, 4);
    check_picture(Renderer({.threads = 5})
                      .render(scene_of(mesh, unlit({1, 1, 1, 1.0 / 32})), settings, every_output),
                  1e-5, [&](int, int) { return expected; });
}

}  // namespace
}  // namespace bitsal::test
