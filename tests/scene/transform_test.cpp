#include <bitsal/error.h>
#include <bitsal/scene.h>

#include <glm/ext/matrix_transform.hpp>

#include "scene/near.h"
#include "scene/portable_math.h"

namespace bitsal::test {

TEST_CASE("A transform scales, then rotates, then moves") {
    const Transform solid{{10, 0, 0}, rotation_from_euler({0, 90, 0}), {2, 3, 4}};
    check_near(solid.local_to_world({1, 1, 1}), {14, 3, -2});
    check_near(solid.world_to_local({14, 3, -2}), {1, 1, 1});
    check_near(solid.right(), {0, 0, -1});
    check_near(solid.up(), {0, 1, 0});
    check_near(solid.forward(), {-1, 0, 0});
    CHECK_THROWS_AS((Transform{.scale = {1, 0, 1}}.inverse_matrix()), Error);

    const Transform2D flat{{10, 0}, 90, {2, 3}};
    check_near(flat.matrix(), {{0, 2, 0}, {-3, 0, 0}, {10, 0, 1}});
    check_near(flat.local_to_world({1, 1}), {7, 2});
    check_near(flat.world_to_local({7, 2}), {1, 1});
    check_near(flat.right(), {0, 1});
    check_near(flat.up(), {-1, 0});
}

TEST_CASE("Random transforms compose as T Ry Rx Rz S, invert and decompose") {
    SeededRandom random(1);
    const auto vector = [&](double low, double high) {
        return glm::dvec3{random.between(low, high), random.between(low, high),
                          random.between(low, high)};
    };
    for (int i = 0; i < 100; ++i) {
        glm::dvec3 angles = vector(-720, 720);
        angles.x = i < 10 ? 90 + 180 * i : angles.x;  // Gimbal lock.
        const Transform t{vector(-9, 9), rotation_from_euler(angles), vector(-3, 3)};
        glm::dmat4 expected = glm::translate(glm::dmat4(1), t.position);
        for (const int axis : {1, 0, 2}) {
            expected = glm::rotate(expected, glm::radians(angles[axis]), glm::dmat3(1)[axis]);
        }
        check_near(t.matrix(), glm::scale(expected, t.scale));
        check_near(t.inverse_matrix() * t.matrix(), glm::dmat4(1));
        check_near(decompose(t.matrix()).value().matrix(), t.matrix());
        check_near(glm::mat3_cast(rotation_from_euler(euler_from_rotation(t.rotation))),
                   glm::dmat3(expected));

        const Transform2D flat{t.position, angles.z, t.scale};
        check_near(decompose(flat.matrix()).value().matrix(), flat.matrix());
    }
}

TEST_CASE("Shear is never handed back as a T R S") {
    const Transform stretched{.scale = {2, 1, 1}};
    const Transform turned{.rotation = rotation_from_euler({0, 0, 45})};
    CHECK(decompose(turned.matrix() * stretched.matrix()));
    CHECK(!decompose(stretched.matrix() * turned.matrix()));
    CHECK(!decompose(Transform{{}, turned.rotation, stretched.scale}.inverse_matrix()));
    CHECK(!decompose(Transform2D{{}, 45, {2, 1}}.inverse_matrix()));
    CHECK(!decompose(Transform{.scale = {1, 0, 1}}.matrix()));
    CHECK(!decompose(perspective(45, 1, 1, 2)));
}

TEST_CASE("Normals stay perpendicular, and point out of a mirrored surface") {
    const auto moved = [](const glm::dvec3& scale) {
        return glm::normalize(normal_matrix(Transform{.scale = scale}.matrix()) *
                              glm::dvec3(1, 1, 0));
    };
    check_near(moved({2, 1, 1}), {0.447, 0.894, 0}, 1e-3);
    check_near(moved({-2, 1, 1}), {-0.447, 0.894, 0}, 1e-3);
    check_near(moved({1, 0, 1}), {0, 1, 0});
    CHECK(mirrors(Transform{.scale = {-1, 1, 1}}.matrix()));
    CHECK(!mirrors(Transform{.scale = {-1, -1, 1}}.matrix()));
}

TEST_CASE("A hierarchy") {
    Scene scene;
    const NodeId arm = scene.add({"arm", Transform{.position = {1, 0, 0}}.matrix()});
    const NodeId hand =
        scene.add({"hand", Transform{{0, 2, 0}, rotation_from_euler({0, 0, 45})}.matrix()}, arm);
    const NodeId finger = scene.add({"finger", Transform{.position = {0, 0, 3}}.matrix()}, hand);
    const NodeId shelf =
        scene.add({"shelf", Transform{{5, 5, 5}, {1, 0, 0, 0}, {2, 1, 1}}.matrix()});
    const glm::dmat4 before = scene.world_from_local(finger);
    check_near(before[3], {1, 2, 3, 1});

    SECTION("passes a change to every descendant") {
        scene.node(arm).parent_from_local = Transform{.scale = {1, 10, 100}}.matrix();
        check_near(scene.world_from_local(finger)[3], {0, 20, 300, 1});
    }
    SECTION("sets a world transform through the local one") {
        scene.set_world_from_local(hand, glm::dmat4(1));
        check_near(scene.node(hand).parent_from_local[3], {-1, 0, 0, 1});
        check_near(scene.world_from_local(finger)[3], {0, 0, 3, 1});
    }
    SECTION("keeps the world transform when re-parenting, even if that takes shear") {
        scene.set_parent(hand, shelf);
        check_near(scene.world_from_local(finger), before);
        check_near(pose_scene(scene).world_from_local[finger], before);
        check_near(scene.node(hand).parent_from_local[3], {-2, -3, -5, 1});
        CHECK(!decompose(scene.node(hand).parent_from_local));
        CHECK(scene.children(shelf) == std::vector{hand});
        scene.set_parent(finger, std::nullopt);
        check_near(scene.node(finger).parent_from_local, before);
    }
    SECTION("refuses a cycle or a flat parent, and stays as it was") {
        scene.node(shelf).parent_from_local = Transform{.scale = {1, 0, 1}}.matrix();
        CHECK_THROWS_AS(scene.set_parent(arm, finger), Error);
        CHECK_THROWS_AS(scene.set_parent(arm, arm), Error);
        CHECK_THROWS_AS(scene.set_parent(arm, shelf), Error);
        CHECK(!scene.parent(arm));
        CHECK(scene.world_from_local(finger) == before);
    }
}

}  // namespace bitsal::test
