#include <bitsal/camera.h>
#include <bitsal/conventions.h>
#include <bitsal/error.h>
#include <bitsal/transform.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "scene/near.h"

namespace bitsal::test {

TEST_CASE("Unity's matrices are reproduced") {
    const ConventionMatrices unity =
        in_convention(convention_named("unity"), look_at({0, 1, 10}, {0, 1, 0}),
                      perspective(60, 716.0 / 529, 0.3, 1000));
    check_near(unity.mirror * glm::dvec4(0, 1, 10, 1), {0, 1, -10, 1});
    check_near(unity.view_from_world,
               by_rows({1, 0, 0, 0, 0, 1, 0, -1, 0, 0, -1, -10, 0, 0, 0, 1}));
    // Unity computes in single precision, so its last digit may be off by one.
    check_near(
        unity.clip_from_view,
        by_rows({1.279686, 0, 0, 0, 0, 1.732051, 0, 0, 0, 0, -1.0006, -0.60018, 0, 0, -1, 0}),
        1.5e-6);
    check_near(unity.clip_from_view * unity.view_from_world,
               by_rows({1.279686, 0, 0, 0, 0, 1.732051, 0, -1.732051, 0, 0, 1.0006, 9.405821, 0, 0,
                        1, 10}),
               1.5e-6);
    CHECK_THROWS_AS(convention_named("metal"), Error);
}

TEST_CASE("OpenGL's, Direct3D's and Vulkan's matrices agree with GLM's") {
    const glm::dvec3 eye(1, 2, 3);
    const glm::dvec3 target(-2, 0.5, 1);
    const glm::dvec3 up(0, 1, 0);
    const glm::dvec3 mirror(1, 1, -1);
    const double fov = glm::radians(50.0);
    const auto deep = [&](Convention convention) {
        return in_convention(convention, look_at(eye, target), perspective(50, 1.5, 0.5, 40));
    };
    const auto flat = [](Convention convention) {
        return in_convention(convention, glm::dmat4(1), orthographic(4, 1.5, 1, 9)).clip_from_view;
    };
    using enum Convention;
    check_near(deep(opengl).view_from_world, glm::lookAtRH(eye, target, up));
    check_near(deep(opengl).clip_from_view, glm::perspectiveRH_NO(fov, 1.5, 0.5, 40.0));
    check_near(flat(opengl), glm::orthoRH_NO(-3.0, 3.0, -2.0, 2.0, 1.0, 9.0));

    check_near(deep(d3d).view_from_world, glm::lookAtLH(eye * mirror, target * mirror, up));
    check_near(deep(d3d).clip_from_view, glm::perspectiveLH_ZO(fov, 1.5, 0.5, 40.0));
    check_near(flat(d3d), glm::orthoLH_ZO(-3.0, 3.0, -2.0, 2.0, 1.0, 9.0));
    CHECK(deep(d3d).row_vectors);

    glm::dmat4 y_down = glm::perspectiveRH_ZO(fov, 1.5, 0.5, 40.0);
    y_down[1][1] *= -1;
    check_near(deep(vulkan).view_from_world, glm::lookAtRH(eye, target, up));
    check_near(deep(vulkan).clip_from_view, y_down);
}

TEST_CASE("The view matrix translates first and rotates second") {
    // From (5, 1, 0) looking along -X, the camera's axes are X = -z, Y = y and Z = x.
    const glm::dmat4 expected = by_rows({0, 0, -1, 0, 0, 1, 0, -1, 1, 0, 0, -5, 0, 0, 0, 1});
    check_near(look_at({5, 1, 0}, {0, 1, 0}), expected);

    const Transform scaled{{5, 1, 0}, rotation_from_euler({0, 90, 0}), {2, 3, 4}};
    check_near(view_from_world(scaled.matrix()), expected);
}

TEST_CASE("Looking along the up axis gives a valid basis") {
    for (const glm::dvec3 up : {glm::dvec3(0, 1, 0), glm::dvec3(0, 0, 1), glm::dvec3(1, 0, 0)}) {
        for (const double side : {4.0, -4.0}) {
            const glm::dmat4 view = look_at(up * side, glm::dvec3(0), up);
            check_near(glm::dmat3(view) * glm::transpose(glm::dmat3(view)), glm::dmat3(1));
            check_near(view[3], {0, 0, -4, 1});
            CHECK(!mirrors(view));
        }
    }
}

TEST_CASE("Clip depth is 1 at the near plane and 0 at the far one") {
    for (const glm::dmat4& lens : {perspective(90, 2, 2, 50), orthographic(4, 2, 2, 50)}) {
        const glm::dvec4 near_corner = lens * glm::dvec4(4, 2, -2, 1);
        check_near(near_corner / near_corner.w, {1, 1, 1, 1});
        CHECK_THAT((lens * glm::dvec4(0, 0, -50, 1)).z, WithinAbs(0, 1e-12));
    }
}

}  // namespace bitsal::test
