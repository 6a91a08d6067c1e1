#include <sys/stat.h>

#include <future>
#include <map>

#include "io/files.h"
#include "modules/shader_cache.h"
#include "support/process.h"
#include "user_shaders/shader_folder.h"

namespace bitsal::test {
namespace {

double gray_shown_by(const std::string& shader) {
    const Scene scene = scene_of(rectangle(0, 0, 4, 4), shaded_by(shader));
    return light_at(draw(scene, pixel_view(4, 4)), 1, 1).x;
}

/// A module that is compiled again is a new file, even under the same name.
std::map<std::string, ino_t> cached_modules(const ShaderFolder& folder) {
    std::map<std::string, ino_t> modules;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path / "bitsal/shaders")) {
        struct stat status {};
        if (entry.path().extension() == ".so" && ::stat(entry.path().c_str(), &status) == 0) {
            modules[entry.path()] = status.st_ino;
        }
    }
    return modules;
}

TEST_CASE("A shader follows its files, and content that was seen before is not compiled again") {
    const ShaderFolder folder;
    // A shell, or a careless reading of the compiler's list of includes, would trip on this name.
    const std::string odd = "a b#$(c);'d/";
    const auto set_gray = [&](const std::string& gray) {
        folder.write(odd + "gray.h",
                     "inline float gray() { static float g = " + gray + "; return g; }");
    };
    set_gray("0.25f");
    const std::string file = folder.write_shader(
        odd + "gray.cpp", "#include \"gray.h\"\n" + fragment_shader("return Vec3(gray());"));
    auto on_another_thread = std::async(std::launch::async, describe_shader, file);
    CHECK(gray_shown_by(file) == 0.25);
    CHECK(on_another_thread.get().files.size() == 2);
    const std::filesystem::path first_module = cached_shader(file, available_simd().back()).module;

    set_gray("0.75f");
    CHECK(gray_shown_by(file) == 0.75);
    const auto modules = cached_modules(folder);
    set_gray("0.25f");
    CHECK(gray_shown_by(file) == 0.25);
    CHECK(cached_modules(folder) == modules);

    std::filesystem::copy(first_module, folder.path / ("ready-" + available_simd().back() + ".so"));
    CHECK(gray_shown_by(folder.path / "ready.so") == 0.25);
    CHECK(gray_shown_by(folder.path / "ready-step.so") == 0.25);
}

TEST_CASE("The starters work, in several processes at once, and never replace a file") {
    const ShaderFolder folder;
    const auto run = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), BITSAL_PROGRAM);
        return run_process(arguments);
    };
    const std::string name = folder.path / "my \"first\"";
    REQUIRE(run({"new", "shader", name}).succeeded);
    REQUIRE(run({"new", "scene", name + ".toml"}).succeeded);
    const auto render = [&](const std::string& shader, const std::string& picture) {
        return run({"render", name + ".toml", "--size", "64x36", "--shader", shader, "-o",
                    folder.path / picture})
            .output;
    };
    auto at_once = std::async(std::launch::async, render, name + ".cpp", "a.png");
    const std::string messages = render(name + ".cpp", "b.png");
    INFO(messages << at_once.get());
    const auto modules = cached_modules(folder);
    render(name + ".cpp", "c.png");
    CHECK(cached_modules(folder) == modules);
    render("blinn-phong", "plain.png");
    const Image picture = read_image(folder.path / "a.png");
    CHECK((picture == read_image(folder.path / "b.png")));
    CHECK((picture == read_image(folder.path / "c.png")));
    CHECK((picture != read_image(folder.path / "plain.png")));

    write_file(name + ".cpp", "my work");
    check_mentions(run({"new", "shader", name}).output, "exists");
    CHECK(io::read_file(name + ".cpp") == "my work");
}

}  // namespace
}  // namespace bitsal::test
