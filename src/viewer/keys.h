// One table gives each key its action and its line in the list on screen.
#pragma once

#include <span>

#include "viewer/panels/panels.h"

namespace bitsal::viewer {

struct KeyBinding {
    const char* name;
    const char* meaning;
    std::vector<SDL_Keycode> keys;  ///< Empty for what the mouse does, and for flying.
    /// `which` is the place of the pressed key in `keys`.
    void (*act)(Desk&, int which) = nullptr;
    bool with_control = false;
    bool repeats = false;
};

std::span<const KeyBinding> key_bindings();

void press_key(Desk& desk, const SDL_KeyboardEvent& key);

/// The way that a key flies while it is held: right, up and back. Zero for most keys.
glm::dvec3 flight_of(SDL_Scancode key);

void copy_debug_command(Desk& desk);
/// Asks first if there is work to lose; asking twice is an answer.
void quit(Desk& desk);

}  // namespace bitsal::viewer
