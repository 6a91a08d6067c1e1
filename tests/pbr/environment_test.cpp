#include <bitsal/error.h>

#include "pbr/swatch.h"

namespace bitsal::test {
namespace {

/// The axes lie on the seams and corners of the unfolded octahedron.
std::vector<glm::dvec3> sample_directions() {
    std::vector<glm::dvec3> directions{{1, 0, 0},  {-1, 0, 0},  {0, 1, 0},   {0, -1, 0},
                                       {0, 0, 1},  {0, 0, -1},  {1, 2, 3},   {-3, 1, -2},
                                       {2, -3, 1}, {-1, -2, 3}, {0, -1, -1}, {-2, -1, -1}};
    for (glm::dvec3& direction : directions) {
        direction = glm::normalize(direction);
    }
    return directions;
}

glm::dvec3 head_on(const Material& material, const Settings& settings, const glm::dvec3& normal) {
    return swatch(material, settings, normal, normal);
}

}  // namespace

TEST_CASE("A mirror shows the picture, and a matte surface 2/3 of its slope") {
    Settings settings;
    settings.environment = panorama(128, [](const glm::dvec3& to) { return 1.0 + to; });
    for (const UpAxis up : {UpAxis::y, UpAxis::z}) {
        settings.up = up;
        for (const glm::dvec3& normal : sample_directions()) {
            const glm::dvec3 seen =
                up == UpAxis::y ? normal : glm::dvec3(normal.x, normal.z, -normal.y);
            check_color(head_on(pbr(glm::vec3(1), 1, 0), settings, normal), 1.0 + seen, 0.006);
            check_color(head_on(white_matte(), settings, normal), 1.0 + seen * (2.0 / 3), 0.002);
        }
    }
}

TEST_CASE("A matte surface shows 1/4 of the second-order part of the light") {
    const auto wave = [](const glm::dvec3& to) {
        return glm::dvec3(to.x * to.y + to.y * to.z, to.z * to.x + to.x * to.x - 1.0 / 3,
                          to.z * to.z - 1.0 / 3);
    };
    Settings settings;
    settings.environment = panorama(128, [&](const glm::dvec3& to) { return 1.0 + wave(to); });
    for (const glm::dvec3& normal : sample_directions()) {
        check_color(head_on(white_matte(), settings, normal), 1.0 + wave(normal) / 4.0, 0.002);
    }
}

TEST_CASE("A sun of one pixel keeps its power, and spreads as GGX's lobe") {
    constexpr int width = 256;
    constexpr int row = 40;
    constexpr int column = 77;
    FloatImage picture{width, width / 2, 1, std::vector<float>(width * width / 2)};
    const double down = 2 * pi * (row + 0.5) / width;
    const double around = 2 * pi * (column + 0.5) / width - pi;
    const glm::dvec3 sun(std::sin(down) * std::cos(around), std::cos(down),
                         std::sin(down) * std::sin(around));
    picture.values[row * width + column] =
        static_cast<float>(1 / (std::sin(down) * std::pow(2 * pi / width, 2)));
    Settings settings;
    settings.environment = std::make_shared<FloatImage>(picture);

    const glm::dvec3 aside = glm::normalize(glm::cross(sun, glm::dvec3(1, 2, 3)));
    for (const float roughness : {0.4f, 0.6f, 1.0f}) {
        const auto lobe = [&](double cosine) {
            return cosine / std::pow((1 + cosine) / 2 * (std::pow(roughness, 4) - 1) + 1, 2);
        };
        double total = 0;
        for (int step = 0; step < 10'000; ++step) {
            total += lobe((step + 0.5) / 10'000) * 2 * pi / 10'000;
        }
        for (const double angle : {0.0, 0.2, 0.5, 1.0}) {
            const glm::dvec3 normal = sun * std::cos(angle) + aside * std::sin(angle);
            const double expected = lobe(std::cos(angle)) / total;
            CHECK_THAT(head_on(pbr(glm::vec3(1), 1, roughness), settings, normal).r,
                       WithinAbs(expected, 0.1 * expected));
        }
    }
}

TEST_CASE("Very dim and very bright environments keep their precision") {
    for (const double level : {1e-3, 0.9999, 5e4}) {
        Settings settings;
        settings.environment = panorama(4, [&](const glm::dvec3&) { return glm::dvec3(level); });
        check_color(swatch(pbr(glm::vec3(1), 1, 0.3f), settings), glm::dvec3(level), level / 400);
    }
}

TEST_CASE("Negative light and NaN in an environment are black, and a wrong size is refused") {
    Settings settings;
    settings.environment =
        panorama(4, [](const glm::dvec3&) { return glm::dvec3(std::nan(""), -1, 1); });
    check_color(swatch(pbr(glm::vec3(1), 0, 0.5), settings), {0, 0, 1}, 2e-3);
    settings.environment = std::make_shared<FloatImage>(FloatImage{4, 2, 3, {1.0f}});
    CHECK_THROWS_AS(swatch(white_matte(), settings), Error);
}

TEST_CASE("A constant ambient replaces the environment") {
    Settings settings{.sun = glm::dvec3(0, 0, -1), .ambient = glm::vec3(0.1, 0.2, 0.3)};
    settings.environment = panorama(4, [](const glm::dvec3&) { return glm::dvec3(9); });
    check_color(swatch(pbr(glm::vec3(1), 1, 0.5), settings), {0.1, 0.2, 0.3}, 1e-5);
    check_color(swatch(white_matte(), settings), {0.1, 0.2, 0.3}, 1e-5);
}

TEST_CASE("The default light leaves no side black or burnt out, and turns with the up axis") {
    for (const glm::dvec3& normal : sample_directions()) {
        const glm::dvec3 shown = head_on(white_matte(), {}, normal);
        CHECK(shown.r > 0.1);
        CHECK(shown.r < 1.25);
        check_color(head_on(white_matte(), {.up = UpAxis::z}, {normal.x, -normal.z, normal.y}),
                    shown, 0.003);
    }
}

TEST_CASE("Environment light has the same bits at every width and thread count") {
    const Scene ring = scene_of(make_torus(), pbr({0.9, 0.6, 0.3}, 0.7f, 0.3f));
    Settings settings{.width = 40, .height = 30, .shadows = 64};
    if (GENERATE(false, true)) {
        settings.environment = panorama(32, [](const glm::dvec3& to) { return to * to * 3.0; });
    }
    const std::vector<float> expected =
        shared_renderer().render(ring, settings, {.linear = true}).linear.values;
    for (const std::string& simd : available_simd()) {
        Renderer other({.threads = 3, .simd = simd});
        CHECK((other.render(ring, settings, {.linear = true}).linear.values == expected));
    }
}

}  // namespace bitsal::test
