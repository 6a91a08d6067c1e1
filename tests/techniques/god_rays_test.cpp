#include "techniques/shot.h"

namespace bitsal::test {
namespace {

/// Fog of density 0.1 from z = 4 back to z = -4, lit from +X, with a black wall behind it.
const std::string sunlit_fog = R"(
    lights.sun.position = [1, 0, 0]
    god_rays = { density = 0.1, anisotropy = 0, box = [[-6, -6, -4], [6, 6, 4]] }
    materials.black = { shader = 'unlit', color = 0 }
    nodes.wall = { shape = 'quad', size = 12, position = [0, 0, -5], material = 'black' }
)";

/// Outside the view, it shadows the fog from z = 3 to z = 1 and from y = 1 to y = 3.
std::string shutter(const std::string& material = "") {
    return "nodes.shutter = { shape = 'quad', size = 2, position = [20, 2, 2], rotation = [0, 90, "
           "0], material = { " +
           material + " } }\n";
}

/// The light that is scattered between these two distances into the fog.
double scattered(double from, double to) { return std::exp(-0.1 * from) - std::exp(-0.1 * to); }

double henyey_greenstein(double g, double cosine) {
    return (1 - g * g) / std::pow(1 + g * g - 2 * g * cosine, 1.5);
}

}  // namespace

TEST_CASE("Lit fog is equally bright for any steps, spacing and far plane") {
    const std::string setting =
        GENERATE("god_rays.steps=1", "god_rays.steps=7", "god_rays.steps=200", "god_rays.scale=1",
                 "god_rays.scale=4", "camera.far=20", "camera.far=100000", "lighting.shadows=0");
    CAPTURE(setting);
    const Shot shot(sunlit_fog + shutter(), {setting});
    CHECK_THAT(shot.gray(0, -2), WithinAbs(scattered(0, 8), 1e-3));
}

TEST_CASE("The march stops at the surface, and the fog dims the surface") {
    const Shot shot(sunlit_fog + shutter(),
                    {"nodes.wall.position=0,0,1", "materials.black.color=1,0,0"});
    CHECK(off_by(shot.color(0, -2), scattered(0, 3) + glm::dvec3(std::exp(-0.3), 0, 0)) < 1e-3);
}

TEST_CASE("Fog fills only its box, with or without a surface behind it") {
    const Shot shot(sunlit_fog, {"god_rays.box=[[0, -6, -1], [6, 6, 1]]", "nodes.wall.size=4"});
    CHECK(shot.gray(-1, 0) == 0);
    CHECK_THAT(shot.gray(1, 0), WithinAbs(scattered(0, 2), 1e-3));
    CHECK_THAT(shot.gray(4, 4), WithinAbs(scattered(0, 2), 1e-3));
}

TEST_CASE("Rays take the light's color, their own tint and the Henyey-Greenstein phase") {
    const double g = GENERATE(-0.4, 0.0, 0.7);
    const double toward = GENERATE(-0.6, 0.8);
    const glm::dvec3 sun(std::sqrt(1 - toward * toward), 0, -toward);
    const Shot shot(sunlit_fog,
                    {"lights.sun.position=" + toml(sun), "lights.sun.color=1,0.5,1",
                     "god_rays.color=0.25,1,1", "god_rays.intensity=2",
                     "god_rays.anisotropy=" + std::to_string(g), "materials.black.shadow=off"});
    CHECK(off_by(shot.color(0, 0),
                 glm::dvec3(0.5, 1, 2) * scattered(0, 8) * henyey_greenstein(g, toward)) < 2e-3);
    CHECK(Shot(sunlit_fog, {"lights.sun.god_rays=false"}).gray(0, 0) == 0);
}

TEST_CASE("Shadowed fog adds nothing, in the plain march and the fast one") {
    const Overrides quality =
        GENERATE(Overrides{"god_rays.scale=1", "god_rays.steps=256"}, Overrides{});
    const Shot shot(sunlit_fog + shutter(), quality);
    CHECK_THAT(shot.gray(0, 2), WithinAbs(scattered(0, 8) - scattered(1, 3), 0.01));
    CHECK_THAT(shot.gray(0, -2), WithinAbs(scattered(0, 8), 1e-3));
}

TEST_CASE("Rays follow cut-outs and moved vertices") {
    const Overrides fine{"god_rays.scale=1", "god_rays.steps=256"};
    // The shutter's left, which is cut out, is toward +Z.
    CHECK_THAT(Shot(sunlit_fog + shutter(half_cut_out), fine).gray(0, 2),
               WithinAbs(scattered(0, 8) - scattered(2, 3), 5e-3));
    const Shot blown(sunlit_fog + shutter("deformers = ['wind']") + R"(
        parameters = { wind_sway = [0, -4, -3], wind_speed = 1.5707963, wind_wave = [0, 0, 0] })",
                     with(fine, "output.time=1"));
    CHECK_THAT(blown.gray(0, 2), WithinAbs(scattered(0, 8), 1e-3));
    CHECK_THAT(blown.gray(0, -2), WithinAbs(scattered(0, 8) - scattered(4, 6), 5e-3));
}

TEST_CASE("Fog past the sun's map is lit, over a floor that is in the map") {
    const Shot shot(
        sunlit_fog + "nodes.speck = { shape = 'box', size = 0.2, position = [0, 0, -3] }",
        {"lights.sun.position=1,0,1", "nodes.wall.position=0,0,-4"});
    for (const double x : {-4.0, 4.0}) {
        CHECK_THAT(shot.gray(x, 2), WithinAbs(scattered(0, 8), 1e-3));
    }
}

TEST_CASE("A spot's rays match the integral of its cone, falloff and shadow") {
    const Shot shot(sunlit_fog + R"(
        nodes.blind = { shape = 'plane', size = [8, 0.5], position = [0, 4, 0.25] }
        [lights.spot]
        type = 'spot'
        position = [0, 5, 0]
        intensity = 20
        inner_angle = 20
        outer_angle = 35)",
                    {"lights.sun.intensity=0", "god_rays.anisotropy=0.3", "god_rays.scale=1",
                     "god_rays.steps=256"});
    const double inner = std::cos(glm::radians(20.0));
    const double outer = std::cos(glm::radians(35.0));
    for (const auto& [x, y] : {std::pair(0.0, 2.0), {1.0, 0.0}, {-3.0, -3.0}, {4.0, 2.0}}) {
        constexpr int slices = 4000;
        double sum = 0;
        for (int slice = 0; slice < slices; ++slice) {
            const double t = 8 * (slice + 0.5) / slices;
            const glm::dvec3 to_light(-x, 5 - y, t - 4);
            const glm::dvec3 unit = glm::normalize(to_light);
            const double cone = std::clamp((unit.y - outer) / (inner - outer), 0.0, 1.0);
            const double z_at_blind = -unit.z / unit.y;
            if (z_at_blind < 0 || z_at_blind > 0.5) {
                sum += 20 * cone * cone / glm::dot(to_light, to_light) *
                       henyey_greenstein(0.3, -unit.z) * 0.1 * std::exp(-0.1 * t) * 8 / slices;
            }
        }
        CHECK_THAT(shot.gray(x, y), WithinAbs(sum, 0.03 * sum));
    }
}

}  // namespace bitsal::test
