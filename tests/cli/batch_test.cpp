// Sequences, many inputs, and the ways to split, stop and resume them.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "catch.h"
#include "cli/workspace.h"

namespace bitsal::test {
namespace {

/// With automatic framing, which must not depend on how a sequence is split.
const std::string framed_quads =
    "bitsal render quads.gltf --size 48x48 --shadows 64 --shader unlit";
const std::string fixed_quads = "bitsal render quads.gltf" + front_view;

}  // namespace

TEST_CASE_METHOD(Workspace, "a frame is the still picture at its time") {
    succeed(fixed_quads + " --frames 2:4 --fps 4 --time 0.25 -o 'a/b/{frame:03}.png'");
    auto frames = files("a/b");
    CHECK(frames.size() == 3);
    CHECK(frames["003.png"] == succeed(fixed_quads + " --time 1 -o -"));
    CHECK(frames["003.png"] != frames["004.png"]);
    CHECK(succeed(fixed_quads + " --frames 2:4 --fps 4 --time 0.25 -o - --threads 4") ==
          frames["002.png"] + frames["003.png"] + frames["004.png"]);
}

TEST_CASE_METHOD(Workspace, "half a turntable looks from behind, as a listed camera can") {
    succeed(fixed_quads + " --turntable 4");
    write("list.json", "\xef\xbb\xbf[{},\r\n{\"eye\": [0, 0, -4]}]\r\n");
    succeed(fixed_quads + " --cameras list.json -o 'listed{frame}.png'");
    CHECK(read("quads-0000.png") == read("listed0.png"));
    CHECK(read("quads-0002.png") == read("listed1.png"));
    CHECK(read("listed0.png") != read("listed1.png"));
}

TEST_CASE_METHOD(Workspace, "a bad camera list is refused with its place") {
    const std::vector<std::pair<std::string, std::string>> lists{
        {"[{}, {\"fvo\": 3}]", "camera 1: unknown key 'fvo'"},
        {"[{\"eye\": [1, 2]}]", "camera 0: eye"},
        {"[{\"fov\": true}]", "camera 0: fov"},
        {"[\n{,}]", "line 2"},
        {"{}", "a list"},
        {std::string(100'000, '[') + std::string(100'000, ']'), "camera 0"}};
    for (const auto& [text, mention] : lists) {
        write("list.json", text);
        refuse(fixed_quads + " --cameras list.json", {"list.json", mention});
    }
    refuse(fixed_quads + " --cameras .", {"cannot read"});
}

TEST_CASE_METHOD(Workspace, "automatic framing holds still, and keeps what moves in view") {
    succeed(framed_quads +
            " --frames 0:2 --fps 1 --background transparent --record '{frame}.json'");
    const auto camera = [&](const char* name) {
        return nlohmann::json::parse(read(name))["camera"];
    };
    CHECK(camera("0.json")["pose"] == camera("2.json")["pose"]);
    for (const char* name : {"quads-0000.png", "quads-0002.png"}) {
        const Image image = picture(name);
        int border = 0;
        for (int i = 0; i < 48; ++i) {
            border += pixel_at(image, 0, i)[3] + pixel_at(image, 47, i)[3] +
                      pixel_at(image, i, 0)[3] + pixel_at(image, i, 47)[3];
        }
        CHECK(border == 0);
    }
}

TEST_CASE_METHOD(Workspace, "framing covers the whole of an animation that is chosen by number") {
    // The last key's time, at byte 76, becomes 32 seconds.
    write("quads.bin", read("quads.bin").replace(76, 4, std::string("\0\0\0\x42", 4)));
    const std::string command = framed_quads + " --frames 1:1 --fps 0.03125 -o - --animation ";
    CHECK((succeed(command + "0") == succeed(command + "slide")));
}

TEST_CASE_METHOD(Workspace, "shards and ranges add up to the whole") {
    succeed("cp quads.gltf b.gltf");
    const std::string command = framed_quads + " b.gltf --fps 3";
    succeed(command + " --frames 0:4 -o 'whole/{name}{frame}.png'");
    succeed("for part in 0:1 2:4; do " + command +
            " --frames $part -o 'ranges/{name}{frame}.png'; done");
    CHECK(files("whole").size() == 10);
    CHECK((files("ranges") == files("whole")));
    // Two shards take an input each, and three share out the frames.
    succeed("for n in 2 3; do for ((i = 0; i < n; i++)); do " + command +
            R"( --frames 0:4 --shard $i/$n -o "by$n/$i/{name}{frame}.png" || exit; done
            mkdir all$n; cp by$n/*/* all$n; done)");
    for (const std::string shards : {"2", "3"}) {
        CHECK(files("by" + shards).size() == 10);
        CHECK((files("all" + shards) == files("whole")));
    }
    CHECK(files("by2/1").contains("b0.png"));
    CHECK(files("by3/2").size() == 3);
}

TEST_CASE_METHOD(Workspace, "one bad input does not stop the rest, and the manifest says so") {
    write("bad.gltf", "{");
    write("[a,{frame}].gltf", read("quads.gltf"));
    const Outcome outcome = shell(fixed_quads +
                                  " bad.gltf '[a,{frame}].gltf' -o 'out/{index:02}-{name}.png' "
                                  "--manifest out/all.json --json");
    CHECK(outcome.status == 2);
    CHECK(outcome.err.find("1 of 3 inputs failed") != std::string::npos);
    CHECK(outcome.out == read("out/all.json"));
    CHECK(read("out/00-quads.png") == read("out/02-[a,{frame}].png"));
    const auto inputs = nlohmann::json::parse(outcome.out)["inputs"];
    CHECK(inputs[0]["pictures"][0]["output"] == "out/00-quads.png");
    CHECK(inputs[1]["status"] == "failed");
    CHECK(inputs[1]["error"].get<std::string>().starts_with("bad.gltf"));
    CHECK(inputs[2]["status"] == "done");
}

TEST_CASE_METHOD(Workspace, "resume redraws only the pictures that lack a file") {
    const std::string command =
        fixed_quads + " --frames 0:2 -o 'out/{frame}.png' --depth 'out/{frame}.npy'";
    succeed(command);
    auto expected = files("out");
    succeed("rm out/1.npy; echo -n kept | tee out/1.png > out/2.png");
    const auto manifest = nlohmann::json::parse(succeed(command + " --resume --json"));
    expected["2.png"] = "kept";
    CHECK((files("out") == expected));
    CHECK(manifest["inputs"][0]["pictures"][1]["skipped"] == false);
    CHECK(manifest["inputs"][0]["pictures"][2]["skipped"] == true);
}

TEST_CASE_METHOD(Workspace, "no picture replaces a texture, or passes for finished as one") {
    const std::string triangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    write("m.obj", "mtllib m.mtl\nusemtl m\n" + triangle);
    write("m.mtl", "newmtl m\nmap_Kd wood.png\nmap_Ks m.png\n");
    write("wood.obj", triangle);
    succeed(fixed_quads + " -o - | tee m.png quads.png > wood.png");
    const std::string render = "bitsal render" + front_view;

    SECTION("one that is not drawn") {
        refuse(render + " m.obj", {"m.png", "input"});
        auto gltf = nlohmann::json::parse(read("quads.gltf"));
        gltf["images"][0]["uri"] = "quads.png";
        write("quads.gltf", gltf.dump());
        refuse(fixed_quads, {"quads.png", "input"});
    }
    SECTION("when resuming") { refuse(render + " m.obj --resume", {"m.png", "input"}); }
    SECTION("an earlier input's") {
        CHECK(shell("mv m.obj chair.obj; " + render + " chair.obj wood.obj").status == 2);
        CHECK(read("wood.png") == read("m.png"));
        CHECK(picture("chair.png").width == 64);
    }
    SECTION("a later input's, even in another shard") {
        CHECK(shell("mv m.obj chair.obj; " + render + " wood.obj chair.obj").status == 2);
        CHECK(read("wood.png") == read("m.png"));
        CHECK(picture("chair.png").width == 64);
        refuse(render + " wood.obj chair.obj --shard 0/2", {"wood.png", "input"});
    }
    SECTION("but a picture that no input names is replaced") {
        succeed(render + " wood.obj quads.gltf");
        CHECK(read("wood.png") != read("m.png"));
    }
    SECTION("and a retry still reports one that cannot be decoded") {
        write("wood.png", "not a picture");
        const Outcome fresh = shell(render + " m.obj -o out.png");
        const Outcome retry =
            shell("echo -n kept > out.png; " + render + " m.obj -o out.png --resume");
        CHECK(fresh.status == 3);
        CHECK(retry.status == 3);
        CHECK(retry.err == fresh.err);
        CHECK(read("out.png") == "kept");
    }
    SECTION("and a retry still reports one that is missing") {
        CHECK(shell("rm wood.png; " + render + " m.obj -o out.png").status == 3);
        CHECK(shell(render + " m.obj -o out.png --resume").status == 3);
    }
}

TEST_CASE_METHOD(Workspace, "a picture with nothing in it gets one warning") {
    write("line.obj", "v 0 0 0\nv 1 1 0\nv 2 2 0\nf 1 2 3\n");
    const std::string away = framed_quads + " --opencv-pose 1,0,0,0,0,1,0,0,0,0,1,50";
    for (const std::string& command :
         {away, away + " --frames 0:2", "bitsal render line.obj" + front_view}) {
        const Outcome outcome = shell(command);
        CHECK(outcome.status == 0);
        CHECK(outcome.err.find("nothing was drawn") != std::string::npos);
        CHECK(std::ranges::count(outcome.err, '\n') == 1);
    }
    for (const char* show : {"", " --show depth", " --show wireframe"}) {
        CHECK(shell(fixed_quads + show).err.empty());
    }
}

TEST_CASE_METHOD(Workspace, "raw frames in one pipe have one size") {
    write("mixed.json", R"([{"size": [64, 64]}, {}, {"size": [32, 16]}])");
    const std::string command = fixed_quads + " --cameras mixed.json --format raw";
    refuse(command + " -o -", {"64x64", "32x16"});
    CHECK(succeed(command + " -o - --frames 0:1").size() == std::size_t{2} * 64 * 64 * 4);
    succeed(command + " -o '{frame}.rgba'");
}

TEST_CASE_METHOD(Workspace, "intrinsics beside another lens are refused") {
    refuse(fixed_quads + " --intrinsics 9,9,9,9", {"--fov", "--intrinsics"});
    refuse(framed_quads + " --ortho 2 --opencv-intrinsics 9,9,9,9",
           {"--ortho", "--opencv-intrinsics"});
    write("both.json", R"([{"fov": 40, "intrinsics": [9, 9, 9, 9]}])");
    refuse(framed_quads + " --cameras both.json", {"camera 0", "fov and intrinsics"});
}

TEST_CASE_METHOD(Workspace, "a Git LFS pointer is called one") {
    for (const std::string name : {"a.glb", "a.gltf", "a.obj", "a.ply", "a.stl"}) {
        write(name, "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n");
        refuse("bitsal render " + name, {name, "Git LFS pointer"});
    }
}

TEST_CASE_METHOD(Workspace, "two outputs cannot meet through a linked folder") {
    succeed("mkdir out; ln -s out link");
    const Outcome outcome = shell(fixed_quads + " -o out/a.png --ids link/a.png");
    CHECK(outcome.status == 2);
    CHECK(outcome.err.find("both name") != std::string::npos);
    CHECK(files("out").empty());
}

TEST_CASE_METHOD(Workspace, "GNU Parallel with a killed worker matches one process") {
    const std::string command = framed_quads + " --frames 0:11 --fps 6";
    succeed(command + " -o 'alone/{frame:04}.png'");
    // Shard 1 first meets a pipe in the place of frame 7, and is killed while it waits there.
    write("worker", command + R"( --shard "$1/3" --resume -o 'spread/{frame:04}.png' &
        if [[ $1 == 1 && -p spread/0007.png ]]; then
            until [[ -f spread/0004.png ]] || ((SECONDS > 60)); do sleep 0.02; done
            kill -KILL $!
            wait $! || touch killed
            rm spread/0007.png
            exit 137
        fi
        wait $!)");
    succeed(
        "mkdir spread; mkfifo spread/0007.png; PARALLEL_HOME=$PWD parallel --jobs 2 --retries 2 "
        "bash worker ::: 0 1 2 && test -f killed");
    CHECK((files("spread") == files("alone")));
}

TEST_CASE_METHOD(Workspace, "Ctrl-C leaves only whole files") {
    const Outcome outcome =
        shell("set -m; " + fixed_quads + R"( --frames 0:99999 -o 'out/{frame}.png' &
        until [[ -f out/3.png ]] || ((SECONDS > 60)); do sleep 0.02; done
        kill -INT $!
        wait $!)");
    CHECK(outcome.status == 130);
    CHECK(outcome.err.find("interrupted") != std::string::npos);
    for (const auto& [name, bytes] : files("out")) {
        REQUIRE(picture("out/" + name).width == 64);
    }
}

TEST_CASE_METHOD(Workspace, "Ctrl-C in the middle of a frame keeps the earlier file") {
    write("slow.png", "an earlier picture");
    const auto before = files(".");
    // The frame takes many seconds, and has begun once its threads are there.
    const Outcome outcome = shell("set -m; " + fixed_quads + R"( --size 4096x4096 --simd step \
            --threads 4 -o slow.png --depth slow.npy &
        until [[ $(ls /proc/$!/task | wc -l) -gt 2 ]] || ((SECONDS > 60)); do sleep 0.02; done
        kill -INT $!
        wait $!)");
    CHECK(outcome.status == 130);
    CHECK(outcome.err.find("interrupted") != std::string::npos);
    CHECK((files(".") == before));
}

TEST_CASE_METHOD(Workspace, "a failed write ends the run and damages nothing") {
    write("0.rgba", "an earlier picture");
    // The limit on a file's size stands in for a full disk.
    refuse("ulimit -f 4; " + fixed_quads + " -o 0.rgba", {"0.rgba", "too large"});
    refuse("ulimit -f 4; " + fixed_quads + " --frames 0:99 --threads 4 -o '{frame}.rgba'",
           {"0.rgba"});
    refuse(fixed_quads + " --frames 0:99 --format raw -o - | true", {"standard output"});
    refuse(fixed_quads + " -o - >/dev/full", {"standard output", "No space left"});
}

TEST_CASE_METHOD(Workspace, "the progress bar shows on a terminal only") {
    const std::string command = fixed_quads + " --frames 0:2";
    CHECK(shell(command).err.empty());
    CHECK(succeed("script --quiet --return --command '" + command + "' typescript").find("] 0/3") !=
          std::string::npos);
}

#ifndef BITSAL_SANITIZED  // Sanitizers take memory in their own way.

TEST_CASE_METHOD(Workspace, "running out of memory is told plainly") {
    refuse("ulimit -v 600000; " + fixed_quads + " --size 16384x16384 --threads 1",
           {"out of memory"});
}

TEST_CASE_METHOD(Workspace, "wherever memory runs out, even for a thread, files are whole") {
    // So that memory can run out in the parser too.
    std::string extras = R"({"extras": [0)";
    for (int value = 0; value < 1'000'000; ++value) {
        extras += ",0";
    }
    write("quads.gltf", extras + "]," + read("quads.gltf").substr(1));
    const std::string command = fixed_quads + " --size 512x512 --frames 0:2 --threads 7";
    succeed(command + " -o 'all/{frame}.png'");
    const auto whole = files("all");
    int failures = 0;
    for (int megabytes = 32; megabytes < 200; megabytes += 6) {
        const Outcome outcome =
            shell("rm -rf out; mkdir out; ulimit -v " + std::to_string(megabytes * 1000) + "; " +
                  command + " -o 'out/{frame}.png'");
        CAPTURE(megabytes, outcome.status, outcome.err);
        if (outcome.status == 127) {
            continue;  // There was no room for the loader to start the program.
        }
        failures += static_cast<int>(outcome.status != 0);
        CHECK((outcome.status == 0 ||
               (outcome.status == 2 && outcome.err.find("out of memory") != std::string::npos)));
        CHECK(std::ranges::includes(whole, files("out")));
    }
    CHECK(failures > 0);
}

TEST_CASE_METHOD(Workspace, "a long turntable takes no more memory than a short one") {
    const auto peak = [&](const std::string& frames) {
        const Outcome outcome = shell(framed_quads + " --threads 2 --format raw -o - --turntable " +
                                      frames + " | wc -c");
        REQUIRE(std::stoi(outcome.out) == std::stoi(frames) * 48 * 48 * 4);
        return outcome.peak_kilobytes;
    };
    // Keeping the frames would take 9000.
    CHECK(peak("1000") - peak("20") < 3000);
}

#endif

}  // namespace bitsal::test
