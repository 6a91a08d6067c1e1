#include "frame/test_scene.h"

namespace bitsal::test {
namespace {

double decoded(int byte) {
    return byte <= 10 ? byte / 255.0 / 12.92 : std::pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

/// A square picture, across which each UV runs from `first_uv` to `last_uv`.
Frame draw_texture(const Image& image, Sampler sampler, int side, float first_uv, float last_uv) {
    Mesh mesh = rectangle(0, 0, side, side);
    for (glm::vec2& uv : mesh.uvs) {
        uv = first_uv + uv * (last_uv - first_uv);
    }
    Material material = unlit();
    material.base_map = make_texture(image, sampler);
    return draw(scene_of(mesh, material), pixel_view(side, side));
}

int wrapped_texel(int texel, int size, Wrap wrap) {
    const int in_pair = (texel % (2 * size) + 2 * size) % (2 * size);
    return wrap == Wrap::clamp    ? std::clamp(texel, 0, size - 1)
           : wrap == Wrap::repeat ? in_pair % size
                                  : std::min(in_pair, 2 * size - 1 - in_pair);
}

TEST_CASE("Nearest and bilinear filters weigh texels in linear light, in each wrap mode") {
    const Filter filter = GENERATE(Filter::nearest, Filter::linear);
    const Wrap wrap_u = GENERATE(Wrap::repeat, Wrap::clamp, Wrap::mirror);
    const Wrap wrap_v = GENERATE(Wrap::repeat, Wrap::clamp, Wrap::mirror);
    CAPTURE(filter, wrap_u, wrap_v);
    Seeded random(9);
    const Image image = image_of(5, 3, [&](int, int) {
        return glm::ivec4{random.whole(0, 255), random.whole(0, 255), random.whole(0, 255), 255};
    });
    const auto texel = [&](const glm::ivec2& at) {
        const std::uint8_t* rgb =
            &image.rgba[4 * (wrapped_texel(at.y, 3, wrap_v) * 5 + wrapped_texel(at.x, 5, wrap_u))];
        return glm::dvec3(decoded(rgb[0]), decoded(rgb[1]), decoded(rgb[2]));
    };
    const Sampler sampler{.magnify = filter, .wrap_u = wrap_u, .wrap_v = wrap_v};
    check_picture(draw_texture(image, sampler, 40, -1.5, 2.5), 0.0012, [&](int x, int y) {
        const glm::dvec2 uv = (glm::dvec2(x, y) + 0.5) / 10.0 - 1.5;
        const glm::dvec2 at = uv * glm::dvec2(5, 3) - 0.5;
        if (filter == Filter::nearest) {
            return texel(glm::floor(at + 0.5));
        }
        const auto row = [&](int down) {
            const glm::ivec2 left = glm::ivec2(glm::floor(at)) + glm::ivec2(0, down);
            return glm::mix(texel(left), texel(left + glm::ivec2(1, 0)), glm::fract(at.x));
        };
        return glm::mix(row(0), row(1), glm::fract(at.y));
    });
}

TEST_CASE("A texture drawn a texel to a pixel comes back byte for byte") {
    const Image image = image_of(16, 16, [](int x, int y) {
        return glm::ivec4(16 * y + x, 255 - 16 * y - x, 16 * x + y, 255);
    });
    check_same_bits("the image", draw_texture(image, {}, 16, 0, 1).image.rgba, image.rgba, image);
}

Image checkerboard(int side) {
    return image_of(side, side,
                    [](int x, int y) { return glm::ivec4(glm::ivec3((x + y) % 2 * 255), 255); });
}

TEST_CASE("Mipmaps average linear light, at even and odd sizes") {
    for (const int side : {64, 100, 127}) {
        CAPTURE(side);
        check_picture(draw_texture(checkerboard(side), {}, 8, 0, 1), 0.01,
                      [](int, int) { return 0.5; });
    }
}

TEST_CASE("The mip filter blends, picks or ignores levels by the log of the texels a pixel") {
    // The first pixel is centered on a black texel of level 0, and all of level 1 is half as bright
    // as white.
    const auto first_pixel = [](MipFilter mip, float level) {
        const float step = std::exp2(level) / 16;
        const float first_uv = 0.5f / 16 - step / 2;
        return light_at(
                   draw_texture(checkerboard(16), {.mip = mip}, 4, first_uv, first_uv + 4 * step),
                   0, 0)
            .x;
    };
    for (const float level : {0.0f, 0.25f, 0.75f, 1.0f}) {
        CAPTURE(level);
        CHECK_THAT(first_pixel(MipFilter::linear, level), WithinAbs(0.5 * level, 0.005));
        CHECK_THAT(first_pixel(MipFilter::nearest, level), WithinAbs(level < 0.5 ? 0 : 0.5, 0.005));
        CHECK_THAT(first_pixel(MipFilter::none, level), WithinAbs(0, 0.005));
    }
}

TEST_CASE("A cut-out hides nothing and casts no shadow where its alpha is below the cutoff") {
    Material leaf = unlit({0, 1, 0, 1});
    leaf.alpha_mode = AlphaMode::mask;
    leaf.alpha_cutoff = 0.3f;
    const Image fading =
        image_of(4, 1, [](int x, int) { return glm::ivec4(255, 255, 255, 50 * x); });
    leaf.base_map = make_texture(fading, {.magnify = Filter::nearest, .wrap_u = Wrap::clamp});
    Scene scene = scene_of(rectangle(0, -8, 16, 16, 20), leaf);
    add_mesh(scene, rectangle(-8, -8, 56, 16), matte());
    Settings settings = pixel_view(48, 8);
    settings.sun = glm::dvec3(-1, 0, 1);
    settings.shadows = 512;
    settings.msaa = GENERATE(1, 4);
    const Frame frame = draw(scene, settings);
    check_picture(frame, 0.002, [](int x, int) {
        const auto is_solid = [](int column) { return column >= 8 && column < 16; };
        return is_solid(x) ? glm::dvec3(0, 1, 0)
                           : glm::dvec3(is_solid(x - 20) ? 0 : std::sqrt(0.5));
    });
    CHECK_THAT(depth_at(frame, 7, 4), WithinAbs(100, 1e-3));
    CHECK_THAT(depth_at(frame, 8, 4), WithinAbs(80, 1e-3));
}

}  // namespace
}  // namespace bitsal::test
