// Help, exit statuses and messages, and the commands that only report.
#include <bitsal/fields.h>

#include <nlohmann/json.hpp>

#include "catch.h"
#include "cli/workspace.h"

namespace bitsal::test {

TEST_CASE_METHOD(Workspace, "help lists the commands and every picture flag") {
    const std::string commands = succeed("bitsal --help");
    for (const char* command : {"render", "view", "compare", "info", "bench"}) {
        CHECK(commands.find(command) != std::string::npos);
    }
    CHECK(succeed("bitsal help") == commands);
    const std::string help = succeed("bitsal render --help");
    for (const FieldInfo& field : settings_fields()) {
        CHECK(help.find(field.flag) != std::string::npos);
    }
}

TEST_CASE_METHOD(Workspace, "the manual names every option") {
    // The quotes keep the source folder's name as text.
    write("source-folder", BITSAL_SOURCE_DIR);
    const std::string unnamed = succeed(R"sh(
        for command in $(bitsal --help | sed -n '/^Commands/,/^$/s/^  \([a-z]\+\) .*/\1/p'); do
            bitsal "$command" --help
        done | grep -oE -- '--[a-z-]+' | sort -u | while read -r flag; do
            grep -rqwe "$flag" "$(<source-folder)/docs" || echo "$flag"
        done)sh");
    INFO(unnamed);
    CHECK(unnamed.empty());
}

TEST_CASE_METHOD(Workspace, "wrong usage gets one message and leaves the old picture") {
    write("quads.png", "an earlier picture");
    refuse("bitsal", {"no command"});
    refuse("bitsal rendr quads.gltf", {"rendr"});
    refuse("bitsal render", {"INPUT"});
    refuse("bitsal info quads.gltf extra.gltf", {"extra.gltf"});
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"--sise 8x8", "--sise"},
        {"--size", "--size"},
        {"--size 0x8", "--size"},
        {"--size 900000x900000", "16384"},
        {"--size 9000x8 --supersample 2", "--supersample"},
        {"--eye 1,2", "--eye"},
        {"--msaa 3", "--msaa"},
        {"--threads 0", "--threads"},
        {"--simd mmx", "mmx"},
        {"--shader no-such", "no-such"},
        {"--animation no-such", "no-such"},
        {"--root no-such", "no-such"},
        {"--intrinsics 0,1,1,1", "--intrinsics"},
        {"--pose 2,0,0,0,0,2,0,0,0,0,2,0", "rotates"},
        {"--pose 1,0,0,0,0,1,0,0,0,0,1,0,0,0,4,1", "row by row"},
        {"-o picture.jpg", "picture.jpg"},
        {"-o ''", "--output"},
        {"-o no-such/picture.png", "no-such"},
        {"--depth no-such/depth.npy", "no-such"},
        {"--depth depth.png", ".npy"},
        {"--format exr -o picture.png", ".exr"},
        {"--ids ./quads.png", "--ids"},
        {"-o - --json", "--json"},
        {"-o - --depth -", "--depth"},
        {"-o - --resume", "--resume"},
        {"--frames 5", "A:B"},
        {"--frames 5:1", "5:1"},
        {"--frames 0:1 -o frame%04d.png", "{frame:04}"},
        {"--fps 10", "--frames"},
        {"--shard 3/3", "from 0"},
        {"quads.gltf", "{index}"}};
    for (const auto& [words, mention] : mistakes) {
        refuse("bitsal render quads.gltf " + words, {mention});
    }
}

TEST_CASE_METHOD(Workspace, "a bad input is named") {
    write("cut.gltf", read("quads.gltf").substr(0, 200));
    write("bare.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{}]})");
    for (const std::string name : {"absent.gltf", "cut.gltf", "bare.gltf", "quads.bin"}) {
        refuse("bitsal render " + name, {name});
    }
    refuse(R"(bitsal render $'\e[2Jname.gltf')", {R"(\x1b[2Jname)"});
}

TEST_CASE_METHOD(Workspace, "a missing texture gives a picture and status 3") {
    write("m.obj", "mtllib m.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
    write("m.mtl", "newmtl a\nKd 1 1 1\nmap_Kd m.png\n");
    const std::string command = "bitsal render m.obj" + front_view;
    const Outcome outcome = shell(command + " -o out.png");
    CHECK(outcome.status == 3);
    CHECK(outcome.err.find("m.png") != std::string::npos);
    CHECK(pixel_at(picture("out.png"), 32, 32)[0] == 255);
    succeed(command + " -o out.png --allow-missing");

    SECTION("and so does one that cannot be decoded") {
        write("m.png", "not a picture");
        CHECK(shell(command + " -o out.png").status == 3);
    }
    SECTION("the default output never replaces the model's texture") {
        write("m.png", read("out.png"));
        refuse(command, {"m.png", "input"});
    }
}

TEST_CASE_METHOD(Workspace, "info counts what the file holds") {
    const auto info = nlohmann::json::parse(succeed("bitsal info quads.gltf --json"));
    CHECK(info["counts"]["triangles"] == 4);
    CHECK(info["counts"]["materials"] == 2);
    CHECK(info["nodes"][1]["name"] == "slider");
    CHECK(info["animations"][0]["name"] == "slide");
    CHECK(info["animations"][0]["seconds"] == 2);
    CHECK_THAT(info["bounds"]["min"][0].get<double>(), WithinAbs(-1, 1e-5));
    CHECK_THAT(info["bounds"]["max"][0].get<double>(), WithinAbs(2, 1e-5));
    CHECK(succeed("bitsal info quads.gltf").find("slider  2 triangles") != std::string::npos);
}

TEST_CASE_METHOD(Workspace, "bench reports its frames, which are those of render") {
    const auto report = nlohmann::json::parse(
        succeed("bitsal bench quads.gltf --repeat 3 --json -o bench.png" + front_view));
    CHECK(report["repeat"] == 3);
    CHECK(report["min_ms"] <= report["median_ms"]);
    CHECK(report["median_ms"] <= report["max_ms"]);
    CHECK(!report["stages"].empty());
    CHECK(succeed("bitsal render quads.gltf -o -" + front_view) == read("bench.png"));
}

TEST_CASE_METHOD(Workspace, "only the viewer needs SDL or a display") {
    CHECK(succeed("ldd \"$(command -v bitsal)\"").find("SDL") == std::string::npos);
    CHECK(shell("XDG_RUNTIME_DIR=$PWD SDL_VIDEODRIVER=offscreen bitsal view quads.gltf").status ==
          2);
}

}  // namespace bitsal::test
