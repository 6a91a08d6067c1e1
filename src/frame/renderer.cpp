#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "frame/renderer_state.h"
#include "modules/modules.h"

namespace bitsal {
namespace {

RendererOptions with_defaults(RendererOptions options) {
    if (options.threads < 0 || options.threads > limits::threads) {
        throw Error(
            fmt::format("threads must be from 1 to {}, not {}", limits::threads, options.threads));
    }
    const std::vector<std::string> builds = available_simd();
    if (!options.simd.empty() && std::ranges::find(builds, options.simd) == builds.end()) {
        throw Error(fmt::format("simd \"{}\" is not available here; choose from {}", options.simd,
                                fmt::join(builds, ", ")));
    }
    return {options.threads == 0 ? allowed_cpus() : options.threads,
            options.simd.empty() ? builds.back() : options.simd};
}

}  // namespace

Renderer::State::State(const RendererOptions& given)
    : options(with_defaults(given)),
      workers(options.threads),
      stages(make_pipeline(options.simd, options.threads)) {}

void Renderer::State::lap(const std::string& stage) {
    const auto now = std::chrono::steady_clock::now();
    auto time = std::ranges::find(frame.stages, stage, &StageTime::name);
    if (time == frame.stages.end()) {
        time = frame.stages.insert(time, {stage});
    }
    const double milliseconds = std::chrono::duration<double, std::milli>(now - last_lap).count();
    time->milliseconds += milliseconds;
    frame.serial_milliseconds += milliseconds - workers.take_shared_milliseconds();
    last_lap = now;
}

AlteredDraws& Renderer::State::alter_draws(pipeline::View& altered_view) {
    altered_view.draws = &altered_draws.emplace_back(*altered_view.draws).list;
    return altered_draws.back();
}

Renderer::Renderer(const RendererOptions& options) : state_(std::make_unique<State>(options)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const RendererOptions& Renderer::options() const { return state_->options; }

Bounds Renderer::bounds(const Scene& scene, const Settings& settings) {
    state_->pose_geometry(scene, settings);
    return state_->draws.bounds;
}

}  // namespace bitsal
