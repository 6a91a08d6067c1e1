// The scene that the viewer's tests open, and how they wait for it.
#pragma once

#include <bitsal/load.h>
#include <bitsal/renderer.h>

#include <chrono>
#include <functional>
#include <thread>

#include "io/scratch_folder.h"

namespace bitsal::test {

/// A unit at z = 0 is 40 pixels, and the origin is at 280, 160. The red square hides part of the
/// wall.
inline const std::string two_squares = R"(
output = { size = [560, 320], tonemap = "none", msaa = 1, background = [0, 0, 64] }
camera = { eye = [0, 0, 4], target = [0, 0, 0], fov = 90 }
lighting.shadows = 128
lights.sun.position = [1, 2, 3]
materials.red = { color = "#ff0000", shader = "unlit" }
materials.wall = { map = { pattern = "checker", size = 16 } }
nodes.wall = { shape = "quad", size = 4, material = "wall" }
nodes.front = { shape = "quad", position = [0, 0, 1], material = "red" }
)";

inline Image rendered(const Document& document) {
    return Renderer().render(document.scene, document.settings).image;
}

inline Image rendered(const std::filesystem::path& file, std::vector<std::string> overrides = {}) {
    return rendered(load(file, {.allow_code = true, .overrides = std::move(overrides)}));
}

/// Tests wait for what must happen, never for a length of time, so a busy machine only slows them.
inline bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

}  // namespace bitsal::test
