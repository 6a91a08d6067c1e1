#include "viewer/session.h"

#include <cmath>

namespace bitsal::viewer {
namespace {

bool has_camera(const Scene& scene) {
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (scene.node(id).camera) {
            return true;
        }
    }
    return false;
}

/// Seconds, or 0 with no animation.
double loop_length(const Scene& scene, const std::string& name) {
    for (const Animation& animation : scene.animations) {
        if (name.empty() || animation.name == name) {
            return animation.duration();
        }
    }
    return 0;
}

}  // namespace

Session::Session(const Request& request)
    : request_(request), scene_(request.scene), settings_(request.settings) {
    update();
}

Orbit& Session::orbit() {
    if (!orbit_) {
        orbit_.emplace(frame_->camera, settings_.up);
        // The near and far planes of the file's camera suit its own place, and no other.
        settings_.camera.name.clear();
        for (NodeId id = 0; id < scene_.size(); ++id) {
            scene_.node(id).camera.reset();
        }
    }
    changed_ = true;
    return *orbit_;
}

void Session::reset() {
    scene_ = request_.scene;
    settings_.camera = request_.settings.camera;
    settings_.time = request_.settings.time;
    orbit_.reset();
    playing_ = false;
    changed_ = true;
    // The next move starts from this frame's camera, and may be waiting already.
    frame_ = &request_.draw(scene_, settings_);
}

void Session::resize(int width, int height) {
    changed_ = changed_ || width != settings_.width || height != settings_.height;
    settings_.width = width;
    settings_.height = height;
}

void Session::toggle_playing() {
    playing_ = !playing_;
    last_tick_ = Clock::now();
    // Automatic framing would chase the moving bounds. A file's camera may be animated, and stays.
    if (!has_camera(scene_)) {
        orbit();
    }
}

void Session::advance_time() {
    const Clock::time_point now = Clock::now();
    settings_.time += std::chrono::duration<double>(now - last_tick_).count();
    last_tick_ = now;
    if (const double length = loop_length(scene_, settings_.animation); length > 0) {
        settings_.time = std::fmod(settings_.time, length);
    }
}

bool Session::update() {
    if (playing_) {
        advance_time();
    } else if (!changed_) {
        return false;
    }
    if (orbit_) {
        orbit_->apply(settings_.camera);
    }
    frame_ = &request_.draw(scene_, settings_);
    changed_ = false;
    return true;
}

}  // namespace bitsal::viewer
