// The window's loop: sleep until there is input or a finished frame, describe the panels, paint.
#pragma once

#include <set>

#include "viewer/painter.h"
#include "viewer/panels/panels.h"

namespace bitsal::viewer {

class Application {
public:
    explicit Application(const Request& request);

    /// One turn of the loop. Returns false once the user has quit.
    bool step();
    Desk& desk() { return desk_; }

private:
    /// Milliseconds until something is due, or -1 to sleep until there is an event.
    int patience() const;
    void handle(const SDL_Event& event);
    void fly();
    void describe_panels();

    Display display_;
    float first_scale_;
    glm::ivec2 first_room_;  ///< For the picture, in points.
    bool fills_window_;
    Session session_;  ///< Before the window, so that a bad scene fails without opening one.
    Window window_;
    Gui gui_;
    Painter painter_{window_};
    Desk desk_;

    std::set<SDL_Scancode> flight_keys_;
    Clock::time_point last_flight_;
    bool started_ = false;
};

}  // namespace bitsal::viewer
