#include "user_shaders/shader_folder.h"

namespace bitsal::test {
namespace {

// Left of x = 16, whatever a shader can return or ask for is a wild number, which changes with the
// seed and the place. With seed 0 none is.
constexpr const char* wild_shader = R"(
struct Params : Parameters {
    float seed = number("seed", 0, 0, 1000);
    Texture picture = color_map("picture");
};
struct Varyings {
    Vec3 color;
};
Float wild(const Params& p, const Vec2& at, int use, const Float& tame) {
    const float numbers[] = {__builtin_nanf(""), infinity, -infinity, 1e-42f, 3e9f, -1e19f, 3e38f};
    Int hash = (to_int(at.x) * 64 + to_int(at.y)) * 1024 + (static_cast<int>(p.seed) + use * 77777);
    hash = (hash ^ (hash >> 13)) * 0x2c1b3c6d;
    const Int choice = ((hash ^ (hash >> 15)) * 0x297a2d39 >> 20) & 31;
    Float value = tame;
    for (int i = 0; i < 7 && p.seed > 0; ++i) {
        value = select(choice == i && at.x < 16, Float(numbers[i]), value);
    }
    return value;
}
void deform(const Params& p, Vertex& v, float) {
    v.position.z = wild(p, v.local_position.xy(), 0, v.position.z);
    v.normal.x = wild(p, v.local_position.xy(), 1, v.normal.x);
}
Varyings vertex(const Params& p, const Vertex& v, const Lighting&) {
    return {{wild(p, v.local_position.xy(), 2, 0.5f), 0.25f, 1.0f}};
}
Vec4 fragment(const Params& p, const Surface& in, const Varyings& own, const Lighting& scene) {
    const auto at = [&](int use) { return wild(p, in.pixel, use, 0.5f); };
    const Vec4 texel = texture_lod(p.picture, Vec2(at(3), at(4)), at(5)) +
                       texture_grad(p.picture, Vec2(0.5f, 0.5f), Vec2(at(6), 0), Vec2(0, at(7)));
    return {own.color * texel.rgb() * at(8) + ambient(scene, Vec3(at(9), 1, 0)), at(10)};
}
Vec3 screen(const Params& p, const Pixel& in, const Lighting& scene) {
    const auto at = [&](int use) { return wild(p, in.pixel, use, 0.0f); };
    const Vec2 read = in.pixel + Vec2(at(11), at(12));
    const Float lit = visibility(scene.sun, Vec3(at(13), at(14), 50), Vec3());
    return color_at(in, read) * select(in.pixel.x < 16, lit, 1.0f) +
           Vec3(at(15), min(depth_at(in, read), 0.1f), 0);
})";

TEST_CASE("A shader's wild outputs give the same bits at every width, and harm no other mesh") {
    const ShaderFolder folder;
    const std::string file = folder.write_shader("wild.cpp", wild_shader);
    const Texture picture = make_texture(
        image_of(5, 9, [](int x, int y) { return glm::ivec4(50 * x, 30 * y, 9, 255); }));
    Seeded random(16);
    for (int seed = 1; seed <= 30; ++seed) {
        Settings settings = pixel_view(32, 8);
        settings.sun = glm::dvec3(0, 0, 1);
        settings.shadows = 16;
        settings.msaa = random.one_of(std::array{1, 4});
        settings.tonemap = random.one_of(std::array{Tonemap::none, Tonemap::aces});
        Material material = shaded_by(file);
        material.passes[0].blend = random.one_of(
            std::array{Blend::opaque, Blend::alpha, Blend::additive, Blend::multiply});
        const auto with_seed = [&](int number) {
            material.parameters = {{"seed", static_cast<float>(number)}, {"picture", picture}};
            settings.screen_passes = {{file, material.parameters}};
            Scene scene = scene_of(rectangle(0, 0, 32, 8, -1), unlit({0.2, 0.4, 0.6, 1}));
            for (const float left : {0.0f, 5.0f, 10.0f, 16.0f}) {
                add_mesh(scene, rectangle(left, 0, left + 5.5f, 8), material);
            }
            return scene;
        };
        CAPTURE(seed);
        const Frame tame = draw(with_seed(0), settings);
        const Frame wild = draw_at_every_width(with_seed(seed), settings);
        CHECK((wild.image != tame.image));
        check_picture(
            wild, 0, [&](int x, int y) { return x >= 16 ? light_at(tame, x, y) : glm::dvec3(-1); });
    }
}

}  // namespace
}  // namespace bitsal::test
