#include "viewer/application.h"

#include <algorithm>

#include "viewer/keys.h"

namespace bitsal::viewer {
namespace {

constexpr glm::ivec2 least_room(560, 280);
constexpr int flight_milliseconds = 16;

glm::ivec2 size_of(const Settings& settings) { return {settings.width, settings.height}; }

/// The picture's own size if the screen has room, or else its shape.
glm::ivec2 room_for(const Settings& settings, float scale) {
    const glm::dvec2 size = size_of(settings);
    const glm::dvec2 fit = glm::dvec2(Display::room() - panel_margins(scale)) / size;
    const double growth = std::max(1.0, std::ceil(least_room.x / size.x));
    const glm::ivec2 room = glm::round(size * std::min({fit.x, fit.y, growth}));
    return glm::max(room, least_room);
}

/// A tiny picture is asked for to see its pixels, and a lens in pixels suits one size only.
bool can_follow_window(const Settings& settings) {
    return settings.width >= least_room.x && settings.height >= least_room.y &&
           !settings.camera.intrinsics;
}

}  // namespace

Application::Application(const Request& request)
    : first_scale_(Display::text_scale()),
      first_room_(room_for(request.document.settings, first_scale_)),
      fills_window_(can_follow_window(request.document.settings)),
      session_(request, fills_window_ ? first_room_ : size_of(request.document.settings),
               Display::wake),
      window_(display_, first_room_ + panel_margins(first_scale_)),
      gui_(window_),
      desk_{.session = session_,
            .window = window_,
            .scale = first_scale_,
            .picture_fills_window = fills_window_} {}

int Application::patience() const {
    if (!started_) {
        return 0;
    }
    if (!flight_keys_.empty()) {
        return flight_milliseconds;
    }
    const std::optional<Clock::time_point> deadline = session_.next_deadline();
    if (!deadline || window_.minimized()) {
        return -1;
    }
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(*deadline - Clock::now());
    return std::max(0, static_cast<int>(wait.count()));
}

void Application::handle(const SDL_Event& event) {
    gui_.handle(event);
    if (event.type == SDL_QUIT) {
        quit(desk_);
    } else if (event.type == SDL_WINDOWEVENT) {
        painter_.forget();
    } else if (event.type == SDL_DROPFILE) {
        const Owned<void> name(event.drop.file, SDL_free);
        if (session_.has_unsaved_work()) {
            desk_.asks_before_opening = event.drop.file;
        } else {
            session_.open(event.drop.file);
        }
    } else if (event.type == SDL_KEYUP) {
        flight_keys_.erase(event.key.keysym.scancode);
    } else if (event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput) {
        press_key(desk_, event.key);
        if (flight_of(event.key.keysym.scancode) != glm::dvec3(0) && event.key.repeat == 0 &&
            (event.key.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) == 0) {
            last_flight_ = flight_keys_.empty() ? Clock::now() : last_flight_;
            flight_keys_.insert(event.key.keysym.scancode);
        }
    }
}

void Application::fly() {
    if (flight_keys_.empty()) {
        return;
    }
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(last_flight_, now);
    const double speed = (SDL_GetModState() & KMOD_SHIFT) != 0 ? 2 : 0.5;
    session_.steer([&](Orbit& orbit) {
        for (const SDL_Scancode key : flight_keys_) {
            orbit.fly(flight_of(key) * speed * elapsed.count());
        }
    });
}

void Application::describe_panels() {
    gui_.begin_frame(desk_.scale);
    show_panels(desk_);
    Gui::end_frame();
}

bool Application::step() {
    // All the input that has piled up is taken before painting, so that the picture never lags
    // behind the mouse. ImGui sees one state a frame, so each press and release gets a frame.
    SDL_Event event;
    bool pointer_moved = false;
    bool rearranged = !started_;
    for (int got = SDL_WaitEventTimeout(&event, patience()); got != 0;
         got = SDL_PollEvent(&event)) {
        if (event.type == SDL_USEREVENT) {
            continue;
        }
        const bool moves = event.type == SDL_MOUSEMOTION;
        if (std::exchange(pointer_moved, moves) && !moves) {
            describe_panels();
        }
        handle(event);
        if (!moves) {
            describe_panels();
            rearranged = true;
        }
    }
    fly();
    const std::string error = session_.error();
    const auto inspection = session_.inspection();
    session_.receive();
    // ImGui sizes a new window or a scroll bar from the frames before.
    rearranged = rearranged || error != session_.error() || inspection != session_.inspection();
    for (int frame = 0; frame < (rearranged ? 3 : 1); ++frame) {
        describe_panels();
    }
    started_ = true;
    if (!window_.minimized()) {
        session_.start_work();
        painter_.present(*ImGui::GetDrawData());
    }
    // SDL skips a title that is the same as the last.
    SDL_SetWindowTitle(window_.handle(),
                       (session_.input().filename().string() + " - bitsal").c_str());
    return !desk_.quits;
}

}  // namespace bitsal::viewer

void bitsal_view(const bitsal::viewer::Request& request) {
    for (bitsal::viewer::Application application(request); application.step();) {
    }
}
