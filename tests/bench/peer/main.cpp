// Draws a scene file through OpenGL, writes the picture, and prints the median frame time as JSON.
// It shares bitsal's file readers and PNG writer, which are not timed, and none of its rendering.
#include <bitsal/image_file.h>
#include <bitsal/load.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "renderer.h"

namespace peer {
namespace {

/// Draws at least `frames` frames, and for at least `milliseconds`.
double median_frame_time(Renderer& renderer, bool prepass, std::size_t frames,
                         double milliseconds) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times;
    while (times.size() < frames || milliseconds > 0) {
        const Clock::time_point start = Clock::now();
        renderer.draw_frame(prepass);
        times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        milliseconds -= times.back();
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void run(const char* scene, const char* root, const char* output) {
    const bitsal::Document document = bitsal::load(scene, {.roots = {root}});
    open_context();
    Renderer renderer(document.scene, document.settings);
    const auto probe = [&](bool prepass) {
        renderer.draw_frame(prepass);  // It compiles the shaders, so it is not timed.
        return median_frame_time(renderer, prepass, 1, 100);
    };
    const bool prepass = probe(true) < probe(false);
    const double median = median_frame_time(renderer, prepass, 3, 500);
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw std::runtime_error(fmt::format("OpenGL error {}", error));
    }
    bitsal::write_png(output, renderer.read_picture());
    fmt::print(R"({{"median_ms": {}, "driver": "{}, {}"}})", median,
               reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
               reinterpret_cast<const char*>(glGetString(GL_VERSION)));
}

}  // namespace
}  // namespace peer

int main(int argc, char** argv) {
    try {
        if (argc != 4) {
            throw std::runtime_error("usage: peer SCENE.toml ROOT_FOLDER OUTPUT.png");
        }
        peer::run(argv[1], argv[2], argv[3]);
    } catch (const peer::Unsupported& feature) {
        std::printf(R"({"lacks": "%s"})", feature.what());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "peer: %s\n", error.what());
        return 1;
    }
}
