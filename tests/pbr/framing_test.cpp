#include <glm/ext/matrix_transform.hpp>

#include "pbr/swatch.h"

namespace bitsal::test {

TEST_CASE("With no camera, a shape is centered and fills 92% of the frame one way") {
    const Mesh mesh = GENERATE(make_sphere(), make_box(), make_plane({1, 4}), make_torus(),
                               make_cylinder(0.1, 0, 3));
    const auto [width, height] = GENERATE(std::pair(48, 27), std::pair(16, 40));
    Scene scene = scene_of(mesh, white_matte());
    const glm::dmat4 world_from_local = glm::rotate(glm::dmat4(1), 0.2, {1, 0, 1});
    scene.node(0).parent_from_local = world_from_local;
    const FrameCamera camera =
        shared_renderer().render(scene, {.width = width, .height = height, .shadows = 0}).camera;

    const glm::dmat4 clip_from_local =
        camera.clip_from_view * camera.view_from_world * world_from_local;
    Bounds seen;
    for (const glm::vec3& position : mesh.positions) {
        const glm::dvec4 clip = clip_from_local * glm::dvec4(position, 1);
        seen.add(glm::dvec3(clip) / clip.w);
    }
    CHECK_THAT(std::max(seen.size().x, seen.size().y) / 2, WithinAbs(0.92, 1e-4));
    CHECK_THAT(seen.center().x, WithinAbs(0, 0.01));
    CHECK_THAT(seen.center().y, WithinAbs(0, 0.01));
}

}  // namespace bitsal::test
