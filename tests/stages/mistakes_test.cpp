// Each mistake gives the wrong answer that the same mistake gives on paper.
#include "stages/staged.h"

namespace bitsal::test {

TEST_CASE("Mistakes are named in a list, and a wrong name is refused") {
    Settings settings;
    apply_flags(settings, {{"--mistake", "no-srgb, no-mipmaps"}, {"--show", "mip-level"}});
    CHECK(settings.mistakes == std::set{Mistake::no_srgb, Mistake::no_mipmaps});
    CHECK(settings.show == Show::mip_level);
    check_mentions(failure_of([&] {
                       apply_flags(settings, {{"--mistake", "no-srbg"}});
                   }),
                   "did you mean 'no-srgb'");
    for (std::size_t index = 0; index < classic_mistakes().size(); ++index) {
        CHECK(classic_mistakes()[index].value == static_cast<Mistake>(index));
    }
    for (std::size_t index = 0; index < stage_pictures().size(); ++index) {
        CHECK(stage_pictures()[index].value == static_cast<Show>(index));
    }
}

TEST_CASE("A swapped view matrix leaves its translation unturned") {
    Staged staged(R"(nodes.a.shape = "box")");
    const Image unturned = staged.draw().image;
    CHECK(staged.draw(Mistake::swapped_view).image == unturned);
    staged.settings.camera.eye = {3, 0, 4};
    CHECK(staged.draw(Mistake::swapped_view).camera.view_from_world[3] == glm::dvec4(-3, 0, -4, 1));
}

TEST_CASE("Without a near clip, a floor that passes the eye reaches into the sky") {
    Staged staged(R"(
nodes.floor.mesh.positions = [[0, -1, 0], [-2, -1, 6], [2, -1, 6]]
nodes.floor.material.shader = "unlit"
)");
    const Frame right = staged.draw();
    CHECK(color_at(right, 32, 60) == white);
    CHECK(color_at(right, 32, 20) == black);
    // The two corners behind the eye land at (64, 16) and (0, 16); the other is at (32, 40).
    const Frame wrong = staged.draw(Mistake::no_near_clip);
    CHECK(color_at(wrong, 32, 60) == black);
    CHECK_THAT(count_color(wrong, white), WithinAbs(64 * 24 / 2.0, 16));
    CHECK(color_at(wrong, 32, 20) == white);
}

TEST_CASE("Reversed winding shows the far side") {
    Staged staged(R"(nodes.a = { shape = "box", size = 2 })");
    color_of(staged.draw(Show::depth), "3 away");
    color_of(staged.draw(Mistake::reversed_winding, Show::depth), "5 away");
}

TEST_CASE("Without a fill rule, a shared edge is drawn twice") {
    Staged staged(R"(nodes.a = { shape = "quad", size = 2 })");
    const Frame right = staged.draw(Show::overdraw);
    CHECK(count_color(right, color_of(right, "2")) == 0);
    CHECK(count_color(staged.draw(Mistake::no_fill_rule, Show::overdraw), color_of(right, "2")) ==
          16);
}

TEST_CASE("Without a depth test, the last draw wins") {
    Staged staged(R"(
nodes.near = { shape = "quad", position = [0, 0, 1], material = { shader = "unlit" } }
nodes.far = { shape = "quad", material = { shader = "unlit", color = "#ff0000" } }
)");
    CHECK(color_at(staged.draw(), 32, 32) == white);
    CHECK(color_at(staged.draw(Mistake::no_depth_test), 32, 32) == Rgb{255, 0, 0});
}

TEST_CASE("Affine texturing is linear on the screen") {
    // The floor runs from row 48, 2 units away, to row 36, 8 units away.
    Staged staged(R"(nodes.a = { shape = "plane", size = [2, 6], position = [0, -1, -1] })");
    CHECK_THAT(color_at(staged.draw(Show::uvs), 32, 41)[1], WithinAbs(255 * (8 - 32 / 9.5) / 6, 1));
    CHECK_THAT(color_at(staged.draw(Mistake::affine_texturing, Show::uvs), 32, 41)[1],
               WithinAbs(255 * 5.5 / 12, 1));
}

TEST_CASE("Without mipmaps, a fine checker stays black and white instead of turning gray") {
    Staged staged(R"(
nodes.a = { shape = "quad", size = 1.375, position = [0.0625, 0.0625, 0], material = "a" }
materials.a = { shader = "unlit", map = { pattern = "checker", cells = 32, colors = [0, 1] } }
)");
    const auto is_light_gray = [](const Rgb& color) { return std::abs(color[0] - 188) < 3; };
    CHECK(count_pixels(staged.draw(), is_light_gray) == 11 * 11);
    CHECK(count_color(staged.draw(Mistake::no_mipmaps), white) > 30);
}

TEST_CASE("The model matrix leans a normal the wrong way") {
    Staged staged(R"(
nodes.a.scale = [2, 1, 1]
nodes.a.mesh.positions = [[-1, -1, 0], [1, -1, 0], [0, 1, 0]]
nodes.a.mesh.normals = [[1, 1, 0], [1, 1, 0], [1, 1, 0]]
)");
    // (0.447, 0.894, 0), and the other way round.
    CHECK(color_at(staged.draw(Show::normals), 32, 32) == Rgb{185, 242, 128});
    CHECK(color_at(staged.draw(Mistake::model_matrix_normals, Show::normals), 32, 32) ==
          Rgb{242, 185, 128});
}

TEST_CASE("Shadows go wrong in four ways") {
    // The shadow of the square is at x = -2, y = 1. The posts spread the map over the whole wall.
    Staged staged(R"(
lights.sun.position = [1, 0, 1]
nodes.wall = { shape = "box", size = [7, 7, 1], position = [0, 0, -0.5] }
nodes.square = { shape = "quad", position = [0, 1, 2] }
nodes.low_post = { shape = "box", size = 0.1, position = [-3.3, -3.4, 0.1] }
nodes.high_post = { shape = "box", size = 0.1, position = [3.4, 3.4, 0.1] }
)");
    const auto shadow_at = [&](const std::set<Mistake>& mistakes, int x, int y) {
        return color_at(staged.draw(Show::shadow_term, mistakes), x, y) == black;
    };
    REQUIRE(shadow_at({}, 16, 24));
    REQUIRE(!shadow_at({}, 16, 40));

    SECTION("A flipped map mirrors them") {
        CHECK(!shadow_at({Mistake::flipped_shadow_y}, 16, 24));
        CHECK(shadow_at({Mistake::flipped_shadow_y}, 16, 40));
    }
    SECTION("Without bias, a lit wall shadows itself") {
        CHECK(count_color(staged.draw(Show::shadow_term), white) > 2800);
        CHECK(count_color(staged.draw(Mistake::no_shadow_bias, Show::shadow_term), white) < 1000);
    }
    SECTION("A caster beside the picture is culled") {
        staged.scene.node(id_of(staged, "square")).parent_from_local[3].x = 4;
        CHECK(shadow_at({}, 48, 24));
        CHECK(!shadow_at({Mistake::culled_casters}, 48, 24));
    }
    SECTION("A shadow stays where the vertices were") {
        Node& square = staged.scene.node(id_of(staged, "square"));
        auto mesh = std::make_shared<Mesh>(*square.parts[0].mesh);
        mesh->morph_targets = {{.positions = std::vector<glm::vec3>(4, {0, -2, 0})}};
        square.parts[0].mesh = mesh;
        square.morph_weights = {1};
        CHECK(shadow_at({}, 16, 40));
        CHECK(!shadow_at({Mistake::unmoved_shadows}, 16, 40));
        CHECK(shadow_at({Mistake::unmoved_shadows}, 16, 24));
    }
}

TEST_CASE("Rays that pass the surface gather the fog behind it") {
    Staged staged(R"(
lights.sun = { position = [0, 0, 1], casts_shadows = false }
god_rays = { density = 0.2, anisotropy = 0, box = [[-9, -9, -3], [9, 9, 1]] }
nodes.wall = { shape = "quad", size = 6 }
)");
    const auto scattered = [](double length) {
        return WithinAbs(255 * srgb_from_linear(1 - std::exp(-0.2 * length)), 1.5);
    };
    CHECK_THAT(color_at(staged.draw(Show::god_rays), 32, 32)[0], scattered(1));
    CHECK_THAT(color_at(staged.draw(Mistake::rays_past_surface, Show::god_rays), 32, 32)[0],
               scattered(4));
}

TEST_CASE("Without sRGB, a quarter of the light is stored as a quarter of 255") {
    Staged staged(R"(nodes.a = { shape = "quad", material = { shader = "unlit", color = 0.25 } })");
    CHECK(color_at(staged.draw(), 32, 32)[0] == 137);
    CHECK(color_at(staged.draw(Mistake::no_srgb), 32, 32)[0] == 64);
}

}  // namespace bitsal::test
