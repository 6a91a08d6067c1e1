#include "viewer/controls.h"

namespace bitsal::viewer {
namespace {

/// An arrow key acts as a drag of this many window heights, which turns by 15 degrees.
constexpr double arrow_drag = 1.0 / 12;

void drag(glm::dvec2 amount, bool pans, Session& session) {
    if (pans) {
        session.orbit().pan(amount);
    } else {
        session.orbit().turn(amount);
    }
}

void on_key(const SDL_KeyboardEvent& key, Session& session) {
    const bool shift = (key.keysym.mod & KMOD_SHIFT) != 0;
    switch (key.keysym.sym) {
        case SDLK_LEFT:
            return drag({-arrow_drag, 0}, shift, session);
        case SDLK_RIGHT:
            return drag({arrow_drag, 0}, shift, session);
        case SDLK_UP:
            return drag({0, -arrow_drag}, shift, session);
        case SDLK_DOWN:
            return drag({0, arrow_drag}, shift, session);
        case SDLK_PLUS:
        case SDLK_EQUALS:
        case SDLK_KP_PLUS:
            return session.orbit().zoom(1);
        case SDLK_MINUS:
        case SDLK_KP_MINUS:
            return session.orbit().zoom(-1);
        default:
            break;
    }
    // The rest act once, however long they are held.
    if (key.repeat != 0) {
        return;
    }
    if (key.keysym.sym == SDLK_SPACE) {
        session.toggle_playing();
    } else if (key.keysym.sym == SDLK_r || key.keysym.sym == SDLK_HOME) {
        session.reset();
    }
}

}  // namespace

bool asks_to_quit(const SDL_Event& event) {
    return event.type == SDL_QUIT ||
           (event.type == SDL_KEYDOWN &&
            (event.key.keysym.sym == SDLK_ESCAPE || event.key.keysym.sym == SDLK_q));
}

void apply_controls(const SDL_Event& event, int window_height, Session& session) {
    if (event.type == SDL_KEYDOWN) {
        on_key(event.key, session);
    } else if (event.type == SDL_MOUSEWHEEL) {
        session.orbit().zoom(event.wheel.preciseY);
    } else if (event.type == SDL_MOUSEMOTION && event.motion.state != 0) {
        const bool pans =
            event.motion.state != SDL_BUTTON_LMASK || (SDL_GetModState() & KMOD_SHIFT) != 0;
        drag(glm::dvec2(event.motion.xrel, event.motion.yrel) / static_cast<double>(window_height),
             pans, session);
    }
}

}  // namespace bitsal::viewer
