// The part of `Session` that moves the camera, the observer and the time.
#include <cmath>

#include "viewer/session.h"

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

Orbit orbit_of(const Observer& observer, UpAxis up) {
    const glm::dvec3 upward = up == UpAxis::z ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0);
    return {{.eye = observer.eye,
             .target = observer.target,
             .lens = {.fov = observer.fov},
             .view_from_world = look_at(observer.eye, observer.target, upward)},
            up};
}

}  // namespace

void Session::steer(const std::function<void(Orbit&)>& move) {
    std::optional<Orbit>& orbit = camera_frozen() ? observer_orbit_ : camera_orbit_;
    if (!orbit) {
        if (camera_jumps_drawn_ != camera_jumps_ ||
            (camera_frozen() && shot_->settings.show != Show::frustum)) {
            return;
        }
        orbit = camera_frozen() ? orbit_of(shot_->frame.observer, settings().up)
                                : Orbit(shot_->frame.camera, settings().up);
    }
    move(*orbit);
    if (camera_frozen()) {
        CameraSettings moved;
        orbit->apply(moved);
        change_settings().observer = {*moved.eye, *moved.target, *moved.fov};
    } else {
        orbit->apply(change_settings().camera);
    }
    keep_moving();
}

void Session::reset_camera() {
    if (camera_frozen()) {
        change_settings().observer.reset();
        observer_orbit_.reset();
    } else {
        change_settings().camera = loaded_.settings.camera;
        camera_orbit_.reset();
    }
    ++camera_jumps_;
}

void Session::toggle_playing() {
    playing_ = !playing_;
    last_frame_start_ = Clock::now();
    // Automatic framing would chase the moving bounds. A file's camera may be animated, and stays.
    if (playing_ && !has_camera(shown_.scene) && !camera_frozen()) {
        steer([](Orbit&) {});
    }
}

double Session::loop_length() const {
    const Animation* animation = find_animation(shown_.scene, settings().animation);
    return animation ? animation->duration() : 0;
}

void Session::advance_time() {
    double& time = change_settings().time;
    time += std::chrono::duration<double>(Clock::now() - last_frame_start_).count();
    if (const double length = loop_length(); length > 0) {
        time = std::fmod(time, length);
    }
}

}  // namespace bitsal::viewer
