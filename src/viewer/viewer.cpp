// The window's loop: wait for input, change the session, draw if it changed, show the picture.
#include "viewer/viewer.h"

#include <fmt/core.h>

#include <algorithm>

#include "viewer/controls.h"
#include "viewer/session.h"
#include "viewer/window.h"

namespace bitsal::viewer {
namespace {

/// While time plays, frames are at least this many milliseconds apart.
constexpr int playing_period = 16;

class Viewer {
public:
    explicit Viewer(const Request& request)
        : request_(request),
          session_(request),
          window_(display_, request.title, request.settings.width, request.settings.height) {}

    void run() {
        take_frame();
        do {
            last_frame_start_ = SDL_GetTicks64();
            if (!window_.minimized()) {
                refresh();
            }
        } while (handle_events());
    }

private:
    void take_frame() {
        window_.set_picture(session_.frame().image, !request_.settings.background);
        needs_painting_ = true;
    }

    void refresh() {
        const glm::ivec2 size = window_.size_in_pixels();
        session_.resize(size.x, size.y);
        if (session_.update()) {
            take_frame();
        }
        if (needs_painting_) {
            window_.paint();
            window_.present();
            needs_painting_ = false;
        }
        // SDL skips a title that is the same as the last.
        const std::string time =
            session_.time() != 0 ? fmt::format(" at {:.1f} s", session_.time()) : "";
        window_.set_title(fmt::format("{}{} - bitsal", request_.title, time));
    }

    /// Milliseconds until a frame is due, or -1 to sleep until there is input.
    int patience() const {
        if (!session_.playing() || window_.minimized()) {
            return -1;
        }
        return std::max(0, playing_period - static_cast<int>(SDL_GetTicks64() - last_frame_start_));
    }

    /// Takes all the input that has piled up, so that slow frames never fall behind the mouse.
    /// Returns false to quit.
    bool handle_events() {
        SDL_Event event;
        for (int got = SDL_WaitEventTimeout(&event, patience()); got != 0;
             got = SDL_PollEvent(&event)) {
            if (asks_to_quit(event)) {
                return false;
            }
            needs_painting_ = needs_painting_ || event.type == SDL_WINDOWEVENT;
            apply_controls(event, window_.height_in_points(), session_);
        }
        return true;
    }

    const Request& request_;
    Display display_;
    Session session_;  ///< Before the window, so that a bad scene fails without opening one.
    Window window_;
    bool needs_painting_ = false;
    Uint64 last_frame_start_ = 0;
};

}  // namespace
}  // namespace bitsal::viewer

void bitsal_view(const bitsal::viewer::Request& request) { bitsal::viewer::Viewer(request).run(); }
