#include "viewer/keys.h"

#include <algorithm>

namespace bitsal::viewer {
namespace {

/// Of a pair of keys, the first goes back and the second forward.
int direction_of(int which) { return which % 2 == 0 ? -1 : 1; }

void nudge_camera(Desk& desk, int which) {
    glm::dvec2 drag(0);
    drag[which / 2] = direction_of(which) / 12.0;  // 15 degrees.
    const bool pans = (SDL_GetModState() & KMOD_SHIFT) != 0;
    desk.session.steer([&](Orbit& orbit) { pans ? orbit.pan(drag) : orbit.turn(drag); });
}

void step_zoom(Desk& desk, int which) {
    desk.session.steer([&](Orbit& orbit) { orbit.zoom(direction_of(which)); });
}

void step_stage(Desk& desk, int which) { desk.session.step_stage(direction_of(which)); }

void step_scrubber(Desk& desk, int which) {
    const std::int64_t place = scrubber_place(desk);
    // Forward from the finished frame starts it again.
    scrub_to(desk, which == 1 && place >= scrubber_end(desk) ? 0 : place + direction_of(which));
}

void toggle_freeze(Desk& desk, int /*which*/) {
    const bool frozen = desk.session.camera_frozen();
    desk.session.change_settings().show = frozen ? Show::final : Show::frustum;
    desk.session.steers_observer = true;
}

void step_text_size(Desk& desk, int which) {
    desk.scale =
        std::clamp(desk.scale + 0.25f * static_cast<float>(direction_of(which)), 0.75f, 3.0f);
}

void dismiss(Desk& desk, int /*which*/) {
    if (!desk.shows_keys && !desk.asks_before_quitting && !desk.asks_before_opening) {
        desk.session.pick({});
        desk.session.select({});
    }
    desk.shows_keys = desk.asks_before_quitting = false;
    desk.asks_before_opening.reset();
}

}  // namespace

std::span<const KeyBinding> key_bindings() {
    constexpr bool control = true;
    constexpr bool repeats = true;
    const std::initializer_list<SDL_Keycode> less_and_more{SDLK_MINUS,   SDLK_EQUALS, SDLK_KP_MINUS,
                                                           SDLK_KP_PLUS, SDLK_MINUS,  SDLK_PLUS};
    static const KeyBinding bindings[] = {
        {"Drag, arrows",
         "Orbit",
         {SDLK_LEFT, SDLK_RIGHT, SDLK_UP, SDLK_DOWN},
         nudge_camera,
         !control,
         repeats},
        {"Shift or middle drag", "Pan"},
        {"Wheel, - +", "Zoom", less_and_more, step_zoom, !control, repeats},
        {"Right drag", "Look around"},
        {"W A S D Q E", "Fly; Shift is faster"},
        {"F",
         "Frame the selection",
         {SDLK_f},
         [](Desk& desk, int) { desk.session.frame_selection(); }},
        {"R",
         "Reset the camera",
         {SDLK_r, SDLK_HOME},
         [](Desk& desk, int) { desk.session.reset_camera(); }},
        {"C", "Freeze the camera", {SDLK_c}, toggle_freeze},
        {"Click", "Explain a pixel"},
        {"Page Up, Down; [ ]",
         "Walk the stages",
         {SDLK_PAGEUP, SDLK_PAGEDOWN, SDLK_LEFTBRACKET, SDLK_RIGHTBRACKET},
         step_stage},
        {", .",
         "One triangle or tile",
         {SDLK_COMMA, SDLK_PERIOD},
         step_scrubber,
         !control,
         repeats},
        {"Space",
         "Play or pause",
         {SDLK_SPACE},
         [](Desk& desk, int) { desk.session.toggle_playing(); }},
        {"1 to 6",
         "Choose a tab",
         {SDLK_1, SDLK_2, SDLK_3, SDLK_4, SDLK_5, SDLK_6},
         [](Desk& desk, int which) { desk.tab = static_cast<Tab>(which); }},
        {"Tab",
         "Hide the panels",
         {SDLK_TAB},
         [](Desk& desk, int) { desk.shows_panels = !desk.shows_panels; }},
        {"F11",
         "Full screen",
         {SDLK_F11},
         [](Desk& desk, int) { desk.window.toggle_full_screen(); }},
        {"Ctrl - +", "Size of the text", less_and_more, step_text_size, control},
        {"F12, P",
         "Save a screenshot",
         {SDLK_F12, SDLK_p},
         [](Desk& desk, int) { desk.session.take_screenshot(); }},
        {"Ctrl S",
         "Save the changes",
         {SDLK_s},
         [](Desk& desk, int) { desk.session.save(); },
         control},
        {"Ctrl C",
         "Copy the debug command",
         {SDLK_c},
         [](Desk& desk, int) { copy_debug_command(desk); },
         control},
        {"F5", "Reload", {SDLK_F5}, [](Desk& desk, int) { desk.session.reload(); }},
        {"Drop a file", "Open it"},
        {"Esc", "Dismiss, deselect", {SDLK_ESCAPE}, dismiss},
        {"F1, H",
         "This list",
         {SDLK_F1, SDLK_h},
         [](Desk& desk, int) { desk.shows_keys = !desk.shows_keys; }},
        {"Ctrl Q", "Quit", {SDLK_q, SDLK_w}, [](Desk& desk, int) { quit(desk); }, control},
    };
    return bindings;
}

void press_key(Desk& desk, const SDL_KeyboardEvent& key) {
    const bool control = (key.keysym.mod & KMOD_CTRL) != 0;
    for (const KeyBinding& binding : key_bindings()) {
        const auto found = std::ranges::find(binding.keys, key.keysym.sym);
        if (found != binding.keys.end() && binding.with_control == control &&
            (key.repeat == 0 || binding.repeats)) {
            binding.act(desk, static_cast<int>(found - binding.keys.begin()));
        }
    }
}

glm::dvec3 flight_of(SDL_Scancode key) {
    // By their places on the keyboard, whatever letters its layout puts there.
    constexpr SDL_Scancode keys[] = {SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_Q,
                                     SDL_SCANCODE_E, SDL_SCANCODE_W, SDL_SCANCODE_S};
    glm::dvec3 way(0);
    if (const auto which = static_cast<int>(std::ranges::find(keys, key) - keys); which < 6) {
        way[which / 2] = direction_of(which);
    }
    return way;
}

void copy_debug_command(Desk& desk) {
    Session& session = desk.session;
    if (session.picked()) {
        session.attempt([&] { SDL_SetClipboardText(session.command_for_debugger().c_str()); });
    } else {
        session.notice = "Click a pixel first";
    }
}

void quit(Desk& desk) {
    desk.quits = desk.asks_before_quitting || !desk.session.has_unsaved_work();
    desk.asks_before_quitting = true;
}

}  // namespace bitsal::viewer
