#include <bitsal/error.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "cli/command.h"
#include "cli/signals.h"
#include "cli/terminal.h"

namespace bitsal::cli {
namespace {

constexpr const char* starter_shader =
    R"(// Stripes over the material's own color, lit and shadowed. docs/shaders.md is the manual.
//
//     bitsal view MODEL --shader {0}.cpp --set parameters.stripes=20
#include <bitsal/shader.h>

namespace bitsal::shading::my_shader {{

// Scene files, --set and the viewer know each of these by its name.
struct Params : Parameters {{
    float stripes = number("stripes", 6, 0, 100);  // The default, then the range.
    Float3 stripe_color = color("stripe_color", {{0.9f, 0.6f, 0.05f}});
}};

// The color of one pixel, as linear light. A Float holds the values of many pixels at once, so
// choose with `select` instead of `if`, and write 0.5f instead of 0.5.
Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {{
    const Float wave = cos(2 * pi * (in.position.y * p.stripes + scene.time));
    watch("wave", wave);  // `bitsal explain` prints this.
    const Vec3 paint = select(wave > 0, base_color(in), p.stripe_color);

    const Vec3 direct = sum_lights(scene, in, in.normal, [&](const Vec3& to_light) {{
        return paint * dot(in.normal, to_light);
    }});
    return paint * ambient(scene, in.normal) + direct;
}}

BITSAL_SHADER("{0}");

}}  // namespace bitsal::shading::my_shader
)";

constexpr const char* starter_scene = R"(# docs/scene-files.md lists every key.
#
#     bitsal view {0}.toml
format = 1

[camera]
eye = [3, 2, 4]
target = [0, 0.5, 0]

[lights.sun]
position = [-2, 4, 3]  # It shines from here toward the origin.

[nodes.floor]
shape = "plane"
size = 8
material = {{ map = {{ pattern = "checker", repeat = 4 }} }}

[nodes.ball]
shape = "sphere"
position = [-0.7, 0.5, 0.3]
material = {{ color = "#e04020" }}

[nodes.box]
shape = "box"
position = [0.7, 0.5, -0.3]
rotation = [0, 20, 0]
material = {{ color = "#3070d0" }}
)";

/// Only what is safe inside a C++ string, a comment and a command.
std::string plain_name(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }, '-');
    return name;
}

void create_new_file(const std::filesystem::path& path, const std::string& text) {
    std::FILE* file = std::fopen(path.c_str(), "wx");
    if (file == nullptr) {
        throw Error(fmt::format("{}: cannot create: {}", path.string(), std::strerror(errno)));
    }
    const bool written = std::fputs(text.c_str(), file) >= 0;
    if (std::fclose(file) != 0 || !written) {
        const std::string cause = std::strerror(errno);
        std::remove(path.c_str());
        throw Error(fmt::format("{}: cannot write: {}", path.string(), cause));
    }
}

Status run_new(const Arguments& arguments) {
    const std::string kind = *arguments.last("kind");
    if (kind != "shader" && kind != "scene") {
        throw Error(fmt::format("`bitsal new` makes a shader or a scene, not '{}'", kind));
    }
    const bool is_shader = kind == "shader";
    std::filesystem::path path = *arguments.last("name");
    if (!path.has_filename()) {
        throw Error(fmt::format("the new {} needs a name, not '{}'", kind, path.string()));
    }
    if (const char* extension = is_shader ? ".cpp" : ".toml"; path.extension() != extension) {
        path += extension;
    }
    const std::string text = fmt::format(fmt::runtime(is_shader ? starter_shader : starter_scene),
                                         plain_name(path.stem()));
    without_interruption([&] { create_new_file(path, text); });
    tell(fmt::format("wrote {0}; see it with `bitsal view {1}{0}`", path.string(),
                     is_shader ? "MODEL --shader " : ""));
    return Status::done;
}

const Registration new_registration([] {
    return Command{
        .name = "new",
        .summary = "Write a starter shader or scene",
        .rank = 90,
        .groups = {{"Options",
                    {{"kind", "shader|scene", "What to write"},
                     {"name", "NAME", "It becomes NAME.cpp or NAME.toml, which must not exist"}}}},
        .footer = "Example: bitsal new shader stripes",
        .run = run_new};
});

}  // namespace
}  // namespace bitsal::cli
