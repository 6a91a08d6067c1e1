#pragma once

#include <SDL.h>
#include <bitsal/image.h>

#include <glm/vec2.hpp>
#include <memory>
#include <string>

namespace bitsal::viewer {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// The connection to the desktop. Throws `Error` if there is none.
class Display {
public:
    Display();
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display();

    /// In points: the largest window that fits on the screen.
    static glm::ivec2 room();
    /// How much larger the desktop asks for text to be, beyond what points already make it.
    static float text_scale();
    /// Ends the wait for an event. Any thread may call it.
    static void wake();
};

/// SDL only copies finished pictures into it and draws the panels, all on the CPU.
class Window {
public:
    Window(const Display& display, glm::ivec2 points);

    /// On a dense screen there are more pixels than the points in which the mouse moves.
    float pixels_per_point() const;
    bool minimized() const;
    void toggle_full_screen();

    SDL_Window* handle() const { return window_.get(); }
    SDL_Renderer* renderer() const { return renderer_.get(); }

private:
    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
};

/// A picture in the form that panels can show.
class Bitmap {
public:
    Bitmap() = default;
    Bitmap(const Bitmap&) = delete;
    Bitmap& operator=(const Bitmap&) = delete;

    /// Changes whenever the pixels of a bitmap's texture do.
    static std::size_t version_of(SDL_Texture* texture);

    /// `translucent` lets what is behind show through the picture's alpha.
    void set(const Window& window, const Image& image, bool translucent);
    SDL_Texture* handle() const { return texture_.get(); }

private:
    Owned<SDL_Texture> texture_{nullptr, SDL_DestroyTexture};
    glm::ivec2 size_{0};
    std::size_t version_ = 0;
};

}  // namespace bitsal::viewer
