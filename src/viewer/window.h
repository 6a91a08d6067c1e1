#pragma once

#include <SDL.h>
#include <bitsal/image.h>

#include <glm/vec2.hpp>
#include <memory>
#include <string>

namespace bitsal::viewer {

/// The connection to the desktop. Throws `Error` if there is none.
class Display {
public:
    Display();
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display();
};

/// Shows finished pictures. SDL only copies their pixels.
class Window {
public:
    Window(const Display& display, const std::string& title, int width, int height);

    /// On a dense screen there are more pixels than the points in which the mouse moves.
    glm::ivec2 size_in_pixels() const;
    int height_in_points() const;
    bool minimized() const;

    void set_title(const std::string& title);
    /// `translucent` lets the window's gray show through the picture's alpha.
    void set_picture(const Image& image, bool translucent);

    /// Paints the picture into the back buffer, where more can be drawn over it before `present`.
    void paint();
    void present();

private:
    template <typename T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
    Owned<SDL_Texture> picture_{nullptr, SDL_DestroyTexture};
    glm::ivec2 picture_size_{0};
    bool translucent_ = false;
};

}  // namespace bitsal::viewer
