// The frames a second of a 1280 x 720 window, at full quality. Then what it adds to a frame: the
// CPU time of its thread for each new picture while the camera turns, with each tab open in turn.
// The renderer has other threads, and is not counted.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <ctime>

#include "viewer/application.h"
#include "virtual_screen.h"

namespace {

using namespace bitsal;

double thread_milliseconds() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) * 1e-6;
}

struct Cost {
    double frame;     ///< Paid for every picture.
    double stopping;  ///< Paid once, when the camera stops and a picked pixel is explained anew.
};

/// One frame, the way that a key makes it: input, then the wait, then the new picture.
Cost frame_cost(viewer::Application& application) {
    viewer::Session& session = application.desk().session;
    const auto old_picture = session.shot();
    const double before = thread_milliseconds();
    // Not `steer`, which would ask for drafts.
    session.change_settings().camera.orbit += 0.25;
    viewer::Display::wake();
    while (session.shot() == old_picture) {
        application.step();
    }
    const double shown = thread_milliseconds();
    while (!session.at_rest()) {
        application.step();
    }
    return {shown - before, thread_milliseconds() - shown};
}

/// The camera has always moved on by the time that a frame can start.
double frames_a_second(viewer::Application& application) {
    constexpr int frames = 100;
    viewer::Session& session = application.desk().session;
    const auto start = std::chrono::steady_clock::now();
    viewer::Display::wake();
    for (int shown = 0; shown < frames;) {
        const auto old_picture = session.shot();
        session.change_settings().camera.orbit += 0.01;
        application.step();
        shown += session.shot() != old_picture ? 1 : 0;
    }
    return frames / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void run(const std::filesystem::path& input, const std::vector<std::string>& overrides) {
    const LoadOptions options{.overrides = overrides, .flags = {{"--size", "1280x720"}}};
    const Document document = load(input, options);
    Renderer renderer;
    const test::VirtualScreen screen(1920, 1080);
    viewer::Application application({input, options, document, renderer});
    viewer::Desk& desk = application.desk();

    frame_cost(application);
    fmt::print("{:.1f} frames a second\n", frames_a_second(application));

    constexpr int frames = 21;
    const char* names[] = {"Stages", "Pixel", "Scene", "Material", "Settings", "Mistakes"};
    fmt::print("CPU milliseconds a frame, of {}\n{:10}{:>8}{:>8}{:>10}{:>10}\n", frames, "Tab",
               "median", "worst", "stopping", "X server");
    for (int tab = 0; tab < std::ssize(names); ++tab) {
        desk.tab = static_cast<viewer::Tab>(tab);
        // The pick fills the next two tabs as well, by selecting a node and its material.
        desk.session.pick(desk.tab == viewer::Tab::pixel ? std::optional(glm::ivec2(640, 500))
                                                         : std::nullopt);
        frame_cost(application);
        const double server_before = screen.server().cpu_seconds();
        std::vector<Cost> costs(frames);
        std::ranges::generate(costs, [&] { return frame_cost(application); });
        std::ranges::sort(costs, {}, &Cost::stopping);
        const double stopping = costs[frames / 2].stopping;
        std::ranges::sort(costs, {}, &Cost::frame);
        fmt::print("{:10}{:8.2f}{:8.2f}{:10.2f}{:10.2f}\n", names[tab], costs[frames / 2].frame,
                   costs.back().frame, stopping,
                   (screen.server().cpu_seconds() - server_before) * 1e3 / frames);
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 2) {
        throw std::runtime_error("usage: viewer_benchmark INPUT [KEY=VALUE...]");
    }
    run(argv[1], {argv + 2, argv + argc});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
