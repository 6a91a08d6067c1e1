#pragma once

#include <SDL.h>

#include "viewer/session.h"

namespace bitsal::viewer {

/// Whether the event closes the window.
bool asks_to_quit(const SDL_Event& event);

/// Turns a key or a move of the mouse into a change of the session.
void apply_controls(const SDL_Event& event, int window_height, Session& session);

}  // namespace bitsal::viewer
