#include "cli/batch/sequence.h"

#include <bitsal/error.h>
#include <fmt/core.h>

#include <tuple>

namespace bitsal::cli {
namespace {

constexpr int highest_frame = 100'000'000;
constexpr double default_fps = 30;

/// Framing samples the whole animation in this many steps.
constexpr int framing_steps = 48;
/// With no animation only shaders move things, and they are watched for this long.
constexpr double shader_seconds = 5;

double moving_seconds(const Document& document) {
    const Animation* animation = find_animation(document.scene, document.settings.animation);
    return animation ? animation->duration() : shader_seconds;
}

}  // namespace

std::vector<Option> sequence_options() {
    return {{"--frames", "A:B", "Draw frames A to B, inclusive"},
            {"--fps", "F", "Frames a second. Default: 30, but a turntable or list stands still"},
            {"--turntable", "N", "Draw N frames of one turn around the scene"},
            {"--cameras", "FILE.json", "Draw one frame for each camera of a list"}};
}

Sequence::Sequence(const Arguments& arguments)
    : turntable_(arguments.integer("--turntable", 1, highest_frame).value_or(0)) {
    if (const std::optional<std::string> list = arguments.last("--cameras")) {
        if (turntable_ > 0) {
            throw Error("--turntable and --cameras both move the camera; give one of them");
        }
        cameras_ = read_camera_list(*list);
    }
    const int views = turntable_ + static_cast<int>(cameras_.size());
    const auto frames = arguments.integer_pair("--frames", "A:B", 0, highest_frame);
    still_ = views == 0 && !frames;
    if (still_) {
        if (arguments.has("--fps")) {
            throw Error("--fps needs --frames A:B, --turntable or --cameras");
        }
        return;
    }
    fps_ = arguments.number("--fps", {0, 1e9, true}).value_or(views > 0 ? 0 : default_fps);
    std::tie(first_, last_) = frames.value_or(std::pair(0, views - 1));
    if (first_ > last_) {
        throw Error(fmt::format("--frames {}:{} ends before it starts", first_, last_));
    }
    if (!cameras_.empty() && last_ >= views) {
        throw Error(
            fmt::format("--frames ends at {}, but the last camera is {}", last_, views - 1));
    }
}

Settings Sequence::steady_settings(const Document& document, Renderer& renderer) const {
    Settings settings = document.settings;
    const CameraSettings& camera = settings.camera;
    const bool placed = cameras_.empty() && camera.eye && camera.target;
    if (still_ || placed || camera.frame_bounds) {
        return settings;
    }
    Bounds bounds = renderer.bounds(document.scene, settings);
    for (int step = 0; fps_ > 0 && step <= framing_steps; ++step) {
        settings.time = moving_seconds(document) * step / framing_steps;
        bounds.add(renderer.bounds(document.scene, settings));
    }
    settings.time = document.settings.time;
    if (!bounds.empty()) {
        settings.camera.frame_bounds = bounds;
    }
    return settings;
}

Settings Sequence::settings_at(int frame, Settings steady) const {
    if (fps_ > 0) {
        steady.time += frame / fps_;
    }
    if (turntable_ > 0) {
        steady.camera.orbit += 360.0 * (frame % turntable_) / turntable_;
    }
    if (!cameras_.empty()) {
        for (const auto& [field, value] : cameras_.at(frame)) {
            field->set(steady, value);
        }
    }
    return steady;
}

}  // namespace bitsal::cli
