#include "user_shaders/shader_folder.h"

namespace bitsal::test {
namespace {

// One source has every function, because a compile is what these tests spend their time on.
constexpr const char* every_function = R"(
struct Params : Parameters {
    float hole = number("hole", 0, 0, 64);
    Float3 shift = vector("shift", {0, 0, 0});
    Float3 tint = color("tint", {1, 1, 1});
    Texture picture = color_map("picture");
};
struct Varyings {
    Float across;
    Uv tiled;
    Float never_set;
};
void deform(const Params& p, Vertex& v, float time) { v.position += Vec3(p.shift) * time; }
Varyings vertex(const Params&, const Vertex& v, const Lighting&) {
    Varyings out;
    out.across = v.local_position.x / 32;
    out.tiled = Uv(v.uv * 16);
    return out;
}
Mask cutout(const Params& p, const Surface& in, float) { return in.position.x >= p.hole; }
Vec3 fragment(const Params& p, const Surface&, const Varyings& own, const Lighting&) {
    return texture(p.picture, own.tiled).rgb() * p.tint * own.across + own.never_set;
}
Vec3 screen(const Params&, const Pixel& in, const Lighting& scene) {
    return {color_at(in, in.pixel + Vec2(1, 0)).x, select(is_finite(in.depth), in.depth / 200, 0.0f),
            when(is_finite(in.depth), [&] { return visibility(scene.sun, in.position, Vec3(0, 0, 1)); })};
})";

const std::string& feature_shader() {
    static const ShaderFolder folder;
    static const std::string file = folder.write_shader("every function.cpp", every_function);
    ::setenv("XDG_CACHE_HOME", folder.path.c_str(), 1);
    return file;
}

TEST_CASE("A user's shader describes its functions and parameters") {
    const ShaderInfo info = describe_shader(feature_shader());
    CHECK(info.name == "mine");
    CHECK((info.deforms && info.shades_surface && info.shades_screen));
    REQUIRE(info.parameters.size() == 4);
    CHECK(info.parameters[0].max == 64);
    CHECK(info.parameters[2].default_value == glm::vec3(1));
    CHECK(info.parameters[3].type == ParameterInfo::Type::color_map);
}

TEST_CASE("A user's shader deforms, cuts out, and reads its varyings, parameters and textures") {
    Material material = shaded_by(feature_shader());
    // It repeats every two pixels, so only a Uv with derivatives finds the gray mip level.
    const Image checker =
        image_of(8, 8, [](int x, int y) { return glm::ivec4(glm::ivec3((x + y) % 2 * 255), 255); });
    material.parameters = {{"hole", 12.0f},
                           {"shift", glm::vec3(4, 0, 0)},
                           {"tint", glm::vec3(1, 0.5, 0)},
                           {"picture", make_texture(checker)}};
    Settings settings = pixel_view(48, 32);
    settings.time = 2;
    const Frame frame = draw_at_every_width(scene_of(rectangle(0, 0, 32, 32), material), settings);
    check_picture(frame, 0.003, [](int x, int) {
        return glm::dvec3(1, 0.5, 0) * (x >= 12 && x < 40 ? 0.5 * (x + 0.5 - 8) / 32 : 0);
    });
}

TEST_CASE("A cutout needs no fragment function, as a deformer or for the whole scene") {
    const ShaderFolder folder;
    const std::string file = folder.write_shader("cut.cpp", R"(
struct Params : Parameters {};
void deform(const Params&, Vertex&, float) {}
Mask cutout(const Params&, const Surface& in, float) { return in.position.x >= 12; })");
    for (const bool as_deformer : {false, true}) {
        CAPTURE(as_deformer);
        Material material = unlit();
        Settings settings = pixel_view(32, 8);
        (as_deformer ? material.deformers.emplace_back() : settings.shader) = file;
        check_picture(draw(scene_of(rectangle(0, 0, 32, 8), material), settings), 1e-6,
                      [](int x, int) { return x >= 12 ? 1 : 0; });
    }
}

TEST_CASE("A deformer can give UVs to a mesh without, in functions of any likely name") {
    const ShaderFolder folder;
    const std::string file = folder.write_shader("map.cpp", R"(
struct Params : Parameters { Texture map = color_map("map"); };
Vec2 transform_uv(const Texture&, const Vec2& uv, float scale) { return uv * scale; }
Uv uv_for(const Texture&, const Surface& in) { return in.uv; }
void deform(const Params& p, Vertex& v, float) { v.uv = transform_uv(p.map, v.position.xy(), 0.125f); }
Vec3 fragment(const Params& p, const Surface& in, const Lighting&) { return Vec3(uv_for(p.map, in).x); })");
    Mesh mesh = rectangle(0, 0, 8, 8);
    mesh.uvs.clear();
    check_picture(draw(scene_of(mesh, shaded_by(file)), pixel_view(8, 8)), 1e-6,
                  [](int x, int) { return (x + 0.5) / 8; });
}

TEST_CASE("A user's screen pass reads color, depth and the shadow map") {
    // The sun is 45 degrees to the left, so the strip's shadow falls 16 pixels to its right.
    Scene scene = scene_of(rectangle(0, -8, 56, 24), unlit({0.25, 0, 0, 1}));
    add_mesh(scene, rectangle(8, -8, 16, 24, 16), unlit({0.75, 0, 0, 1}));
    Settings settings = pixel_view(64, 16);
    settings.sun = glm::dvec3(-1, 0, 1);
    settings.shadows = 512;
    settings.screen_passes = {{feature_shader()}};
    check_picture(draw_at_every_width(scene, settings), 0.002, [](int x, int) {
        const auto on_strip = [](int column) { return column >= 8 && column < 16; };
        const auto red = [&](int column) {
            return on_strip(column) ? 0.75 : column < 56 ? 0.25 : 0;
        };
        return x >= 56 ? glm::dvec3(0)
                       : glm::dvec3(red(x + 1), on_strip(x) ? 0.42 : 0.5, on_strip(x - 16) ? 0 : 1);
    });
}

}  // namespace
}  // namespace bitsal::test
