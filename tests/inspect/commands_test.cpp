// `bitsal explain` from a shell, and `bitsal debug` with the real gdb.
#include "catch.h"
#include "cli/workspace.h"

namespace bitsal::test {
namespace {

const std::string shipped = BITSAL_SOURCE_DIR "/scenes/";
const std::string wall_pixel = " quads.gltf" + front_view + " --pixel 26,29";

/// Each of `parts` must follow the one before it.
void check_in_order(const std::string& text, const std::vector<std::string>& parts) {
    INFO(text);
    std::size_t at = 0;
    for (const std::string& part : parts) {
        INFO("expected " << part);
        at = text.find(part, at);
        REQUIRE(at != std::string::npos);
        at += part.size();
    }
}

/// What gdb prints for these commands. A sanitizer cannot look for leaks under a debugger.
std::string debug_session(const Workspace& workspace, const std::string& arguments,
                          const std::vector<std::string>& commands) {
    std::string script = "ASAN_OPTIONS=detect_leaks=0 bitsal debug " + arguments + " -- -nx -batch";
    for (const std::string& command : commands) {
        script += " -ex '" + command + "'";
    }
    return workspace.succeed(script + " 2>&1");
}

TEST_CASE("explain prints text or JSON") {
    const Workspace workspace;
    check_in_order(
        workspace.succeed("bitsal explain" + wall_pixel),
        {"Pixel 26,29 is red 255, green 255, blue 255", "wall:1 is visible", "edge functions"});
    check_in_order(
        workspace.succeed("bitsal explain --json" + wall_pixel),
        {R"("node": "wall")", R"("triangle": 1)", R"("depth": 4.0)", R"("fate": "visible")"});
    check_in_order(
        workspace.succeed("bitsal explain quads.gltf --triangle slider:0 --json" + front_view),
        {R"("fate": "visible")", R"("clipped": false)"});
    check_in_order(
        workspace.succeed(
            "bitsal explain quads.gltf --vertex slider:0 --time 1 --convention unity" + front_view),
        {"left-handed", "slider: T(-1, 0, -1)"});
}

TEST_CASE("explain says when the frame is wrong on purpose, or unfinished") {
    const Workspace workspace;
    const std::string explain = "bitsal explain quads.gltf" + front_view;
    check_in_order(
        workspace.succeed(explain + " --vertex wall:0 --mistake swapped-view --show depth"),
        {"mistake swapped-view", "final picture", "Vertex wall:0", "turns first"});
    const std::string unfinished =
        "bitsal explain '" + shipped +
        "triangle.toml' --size 64x64 --triangle triangle:0 --set stages.triangles=";
    check_in_order(workspace.succeed(unfinished + "0"), {"is hidden", "not drawn yet"});
    check_in_order(workspace.succeed(unfinished + "1"), {"is visible"});
}

TEST_CASE("explain and debug name what is wrong with a question") {
    const Workspace workspace;
    const std::string explain = "bitsal explain quads.gltf" + front_view;
    workspace.refuse(explain, {"--pixel", "--triangle", "--vertex"});
    workspace.refuse(explain + " --pixel 64,0", {"outside", "63,63"});
    workspace.refuse(explain + " --triangle wal:0", {"did you mean 'wall'"});
    workspace.refuse(explain + " --vertex wall:6", {"no vertex 6"});
    workspace.refuse(explain + " --vertex wall", {"NODE:N"});
    workspace.refuse("bitsal debug" + wall_pixel + " --stage rastr", {"did you mean 'raster'"});
    workspace.refuse("bitsal debug" + wall_pixel + " --stage blend", {"opaque"});
    workspace.refuse("bitsal debug" + wall_pixel + " --pixel 0,0", {"no triangle covers it"});
}

TEST_CASE("continue goes from each stage to the next") {
    const Workspace workspace;
    check_in_order(
        debug_session(
            workspace,
            shipped + "god-rays.toml --size 64x36 --pixel 40,33 --set nodes.floor.size=[90,90]",
            std::vector<std::string>(9, "continue")),
        {"transform_vertex (", "classify_triangle (", "clip_triangle (", "cull_triangle (",
         "cover_block<4> (", "is_nearest (", "::fragment (", "filter_shadow (", "::march<",
         "exited normally"});
}

// The thread sanitizer's calls in each function change where gdb stops.
#ifndef __SANITIZE_THREAD__
TEST_CASE("gdb stops on the chosen triangle, with plain numbers, on one thread") {
    const Workspace workspace;
    // Here the slider hides the wall.
    const std::string said =
        debug_session(workspace, "quads.gltf" + front_view + " --triangle wall:0 --pixel 36,35",
                      {"print position", "print clip_from_local", "print $_inferior_thread_count",
                       "next", "print clip.w"});
    check_in_order(said, {"vertex.h", " (-1, -1, 0)\n", "[ ", " ]\n", "$3 = 1\n", "$4 = 4\n"});
}

TEST_CASE("step enters a user's shader and passes over operators, and watch shows in explain") {
    const Workspace workspace;
    workspace.write("mine.cpp", R"(#include <bitsal/shader.h>
namespace bitsal::shading::mine {
struct Params : Parameters {};
Vec3 brighten(const Vec3& color) { return color * 2.0f; }
Vec3 fragment(const Params&, const Surface& in, const Lighting&) {
    const Vec3 half = normalize(in.normal) * 0.25f + 0.25f;
    watch("half", half);
    return brighten(half);
}
BITSAL_SHADER("mine");
}
)");
    const std::string mine = wall_pixel + " --shader mine.cpp";
    check_in_order(workspace.succeed("bitsal explain" + mine), {"half  0.25  0.25  0.50"});
    const std::string said = debug_session(workspace, mine + " --stage fragment",
                                           {"step", "print half", "step", "step"});
    check_in_order(
        said, {"mine.cpp:6", "\n7\t", "= (0.25, 0.25, 0.5)", "\n8\t", "brighten (", "mine.cpp:4"});
    CHECK(said.find("vectors.h") == std::string::npos);
    CHECK(said.find("not defined") == std::string::npos);
}
#endif

}  // namespace
}  // namespace bitsal::test
