#include "viewer/window.h"

#include <bitsal/error.h>

#include <string_view>

namespace bitsal::viewer {
namespace {

template <typename T>
T* created(T* object) {
    if (!object) {
        throw Error(std::string("cannot show a window: ") + SDL_GetError());
    }
    return object;
}

}  // namespace

Display::Display() {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // With no display, SDL falls back on drivers that succeed and show nothing.
    const std::string_view driver =
        SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "";
    if (driver.empty() || driver == "offscreen" || driver == "dummy" || driver == "evdev") {
        SDL_Quit();
        throw Error(
            "there is no display to open a window on; `bitsal render` writes a PNG instead");
    }
    // X11 takes pixels directly, several times faster than through an emulated OpenGL.
    if (driver == "x11") {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
}

Display::~Display() { SDL_Quit(); }

Window::Window(const Display& /*display*/, const std::string& title, int width, int height)
    : window_(
          created(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)),
          SDL_DestroyWindow),
      renderer_(created(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_SOFTWARE)),
                SDL_DestroyRenderer) {}

glm::ivec2 Window::size_in_pixels() const {
    glm::ivec2 size(0);
    SDL_GetWindowSizeInPixels(window_.get(), &size.x, &size.y);
    return size;
}

int Window::height_in_points() const {
    int height = 0;
    SDL_GetWindowSize(window_.get(), nullptr, &height);
    return height;
}

bool Window::minimized() const {
    return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) != 0;
}

void Window::set_title(const std::string& title) {
    SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::set_picture(const Image& image, bool translucent) {
    if (const glm::ivec2 size(image.width, image.height); size != picture_size_) {
        picture_.reset(created(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32,
                                                 SDL_TEXTUREACCESS_STREAMING, size.x, size.y)));
        picture_size_ = size;
    }
    SDL_UpdateTexture(picture_.get(), nullptr, image.rgba.data(), 4 * image.width);
    SDL_SetTextureBlendMode(picture_.get(), translucent ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    translucent_ = translucent;
}

void Window::paint() {
    if (translucent_) {
        SDL_SetRenderDrawColor(renderer_.get(), 128, 128, 128, SDL_ALPHA_OPAQUE);
        SDL_RenderClear(renderer_.get());
    }
    SDL_RenderCopy(renderer_.get(), picture_.get(), nullptr, nullptr);
}

void Window::present() { SDL_RenderPresent(renderer_.get()); }

}  // namespace bitsal::viewer
