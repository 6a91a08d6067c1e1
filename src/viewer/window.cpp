#include "viewer/window.h"

#include <bitsal/error.h>

#include <algorithm>
#include <cmath>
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

glm::ivec2 Display::room() {
    constexpr int title_bar = 40;
    SDL_Rect usable{0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &usable);
    return {usable.w, usable.h - title_bar};
}

float Display::text_scale() {
    // X11 alone has no points; its desktops state their scale as dots an inch.
    float dots = 96;
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11") {
        SDL_GetDisplayDPI(0, nullptr, &dots, nullptr);
    }
    return std::clamp(std::floor(dots / 96 * 2) / 2, 1.0f, 3.0f);
}

void Display::wake() {
    SDL_Event event{.type = SDL_USEREVENT};
    SDL_PushEvent(&event);
}

Window::Window(const Display& /*display*/, glm::ivec2 points)
    : window_(created(SDL_CreateWindow("bitsal", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       points.x, points.y,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)),
              SDL_DestroyWindow),
      renderer_(created(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_SOFTWARE)),
                SDL_DestroyRenderer) {}

float Window::pixels_per_point() const {
    int pixels = 1;
    int points = 1;
    SDL_GetWindowSizeInPixels(handle(), &pixels, nullptr);
    SDL_GetWindowSize(handle(), &points, nullptr);
    return static_cast<float>(pixels) / static_cast<float>(points);
}

bool Window::minimized() const {
    return (SDL_GetWindowFlags(handle()) & SDL_WINDOW_MINIMIZED) != 0;
}

void Window::toggle_full_screen() {
    const bool full = (SDL_GetWindowFlags(handle()) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window_.get(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

std::size_t Bitmap::version_of(SDL_Texture* texture) {
    return *static_cast<const std::size_t*>(SDL_GetTextureUserData(texture));
}

void Bitmap::set(const Window& window, const Image& image, bool translucent) {
    if (const glm::ivec2 size(image.width, image.height); size != size_) {
        texture_.reset(created(SDL_CreateTexture(window.renderer(), SDL_PIXELFORMAT_RGBA32,
                                                 SDL_TEXTUREACCESS_STREAMING, size.x, size.y)));
        size_ = size;
        SDL_SetTextureUserData(handle(), &version_);
    }
    ++version_;
    SDL_UpdateTexture(handle(), nullptr, image.rgba.data(), 4 * image.width);
    SDL_SetTextureBlendMode(handle(), translucent ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
}

}  // namespace bitsal::viewer
