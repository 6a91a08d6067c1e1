#include <algorithm>

#include "user_shaders/shader_folder.h"

namespace bitsal::test {
namespace {

/// With only the one-lane build, there is nothing to differ from.
bool has_wide_build() { return available_simd().size() > 1; }

void check_mistake(const std::string& body, const std::string& place, const std::string& words) {
    const ShaderFolder folder;
    Settings settings = pixel_view(4, 4);
    settings.shader = folder.write_shader("wrong.cpp", body);
    const std::string message =
        failure_of([&] { Renderer({.simd = "step"}).render(Scene(), settings); });
    INFO(message);
    check_mentions(message.substr(0, message.find('\n')), "wrong.cpp:" + place + ":");
    check_mentions(message, words);
    CHECK(std::ranges::count(message, '\n') <= 6);
}

TEST_CASE("A mistake is reported briefly, at the user's line") {
    check_mistake(fragment_shader("return in.nromal;"), "4", "return in.nromal;");
    check_mistake("#include \"absent.h\"", "3", "absent.h");
}

TEST_CASE("A mistake that shows inside a header is traced to the user's line") {
    check_mistake(
        "struct Params : Parameters {};\nVec3 fragment(const Params&, Float) { return {}; }", "5",
        "expected `Vec3 fragment(");
}

TEST_CASE("A beginner's mistake is told with its cure") {
    check_mistake("Vec3 fragment(const Surface&) { return {}; }", "4",
                  "struct Params : Parameters");
    check_mistake(
        "struct Params : Parameters {};\n"
        "Float fragment(const Params&, const Surface& in, const Lighting&) { return in.depth; }",
        "5", "Vec3(x) is a gray");
    check_mentions(failure_of([] { describe_shader("stripes"); }), "ends in .cpp");
}

TEST_CASE("What would differ between one lane and many does not compile") {
    check_mistake(fragment_shader("return Vec3(in.depth * 0.1);"), "4", "0.5f");
    check_mistake(fragment_shader("return Vec3(to_float(simd::lane_index()));"), "4", "how many");
    if (has_wide_build()) {
        check_mistake(fragment_shader("return Vec3(in.depth > 1 ? 1.0f : 0.0f);"), "4", "select(");
    }
}

TEST_CASE("A missing file or compiler is named") {
    const ShaderFolder folder;
    check_mentions(failure_of([&] { describe_shader(folder.path / "absent.cpp"); }),
                   "absent.cpp: cannot read");
    check_mentions(failure_of([&] { describe_shader(folder.write("text-step.so", "text")); }),
                   "cannot load");
    ::setenv("BITSAL_CXX", (folder.path / "no-compiler").c_str(), 1);
    const std::string message = failure_of([&] { describe_shader(folder.write("a.cpp", "")); });
    ::unsetenv("BITSAL_CXX");
    check_mentions(message, "cannot run the C++ compiler");
    check_mentions(failure_of([&] { describe_shader(folder.path / "a.cpp"); }), "BITSAL_SHADER");
}

}  // namespace
}  // namespace bitsal::test
