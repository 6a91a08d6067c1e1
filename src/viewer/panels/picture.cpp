// The picture, and what the mouse does on it.
#include <algorithm>
#include <cmath>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace bitsal::viewer {
namespace {

ImVec2 to_im(glm::vec2 point) { return {point.x, point.y}; }
glm::vec2 from_im(ImVec2 point) { return {point.x, point.y}; }

/// Where the picture lies in the window.
struct Placement {
    glm::vec2 corner;
    glm::vec2 size;
    glm::vec2 pixels;

    glm::vec2 point_of(glm::vec2 pixel) const { return corner + pixel * size / pixels; }
    std::optional<glm::ivec2> pixel_at(glm::vec2 point) const {
        const glm::vec2 pixel = glm::floor((point - corner) * pixels / size);
        return pixel == glm::clamp(pixel, glm::vec2(0), pixels - 1.0f)
                   ? std::optional(glm::ivec2(pixel))
                   : std::nullopt;
    }
};

Placement place_picture(const Settings& settings, glm::vec2 room) {
    const glm::vec2 pixels(settings.width, settings.height);
    const glm::vec2 size = glm::round(pixels * std::min(room.x / pixels.x, room.y / pixels.y));
    return {glm::floor((room - size) / 2.0f), size, pixels};
}

void take_new_shot(Desk& desk) {
    if (desk.shot == desk.session.shot()) {
        return;
    }
    desk.shot = desk.session.shot();
    const bool translucent = !desk.shot->settings.background;
    desk.picture.set(desk.window, desk.shot->frame.image, translucent);
    if (desk.shot->without_mistakes) {
        desk.right_picture.set(desk.window, *desk.shot->without_mistakes, translucent);
    }
}

void draw_tag(ImDrawList& canvas, const char* words, ImU32 color, glm::vec2 anchor, float side) {
    const glm::vec2 padding(ems(0.5f), ems(0.25f));
    const glm::vec2 size = from_im(ImGui::CalcTextSize(words)) + 2.0f * padding;
    const glm::vec2 corner(side < 0 ? anchor.x - size.x : anchor.x, anchor.y);
    canvas.AddRectFilled(to_im(corner), to_im(corner + size), backdrop_color);
    canvas.AddText(to_im(corner + padding), color, words);
}

void draw_shot(const Desk& desk, ImDrawList& canvas, const Placement& place, glm::vec2 room) {
    const glm::vec2 end = place.corner + place.size;
    const auto draw_between = [&](const Bitmap& bitmap, float left, float right) {
        canvas.PushClipRect({left, 0}, {right, room.y});
        canvas.AddImage(texture_id(bitmap), to_im(place.corner), to_im(end));
        canvas.PopClipRect();
    };
    if (place.size != room) {
        canvas.AddRectFilled({0, 0}, to_im(room), backdrop_color);
    }
    if (!desk.shot->settings.background) {
        canvas.AddRectFilled(to_im(place.corner), to_im(end), see_through_color);
    }
    if (!desk.shot->without_mistakes) {
        return draw_between(desk.picture, 0, room.x);
    }
    const float divider = std::round(desk.divider * room.x);
    draw_between(desk.right_picture, 0, divider);
    draw_between(desk.picture, divider, room.x);
    canvas.AddRectFilled({divider - 1, 0}, {divider + 1, room.y}, accent_color);
    draw_tag(canvas, "Correct", good_color, {divider - ems(0.5f), ems(0.5f)}, -1);
    draw_tag(canvas, "Mistaken", bad_color, {divider + ems(0.5f), ems(0.5f)}, 1);
}

/// Four ticks that point at the pixel and leave it uncovered.
void draw_crosshair(ImDrawList& canvas, const Placement& place, glm::ivec2 pixel) {
    const glm::vec2 center = glm::floor(place.point_of(glm::vec2(pixel) + 0.5f));
    const float gap = std::ceil(place.size.x / place.pixels.x / 2) + ems(0.25f);
    for (const auto& [color, edge] : {std::pair(backdrop_color, 2.0f), {accent_color, 1.0f}}) {
        for (const glm::vec2 way : {glm::vec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            const glm::vec2 inner = center + way * gap;
            const glm::vec2 outer = center + way * (gap + ems(0.6f));
            canvas.AddRectFilled(to_im(glm::min(inner, outer) - edge),
                                 to_im(glm::max(inner, outer) + edge + 1.0f), color);
        }
    }
}

void follow_mouse(Desk& desk, const Placement& place, glm::vec2 room) {
    const ImGuiIO& io = ImGui::GetIO();
    if (desk.shot->without_mistakes) {
        ImGui::SetCursorScreenPos({desk.divider * room.x - ems(0.5f), 0});
        ImGui::InvisibleButton("divider", {ems(1), room.y});
        if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        }
        if (ImGui::IsItemActive()) {
            desk.divider = std::clamp(io.MousePos.x / room.x, 0.0f, 1.0f);
        }
    }
    ImGui::SetCursorScreenPos({0, 0});
    const bool released = ImGui::InvisibleButton("picture", to_im(room),
                                                 ImGuiButtonFlags_MouseButtonLeft |
                                                     ImGuiButtonFlags_MouseButtonRight |
                                                     ImGuiButtonFlags_MouseButtonMiddle);
    Session& session = desk.session;
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        session.steer([&](Orbit& orbit) { orbit.zoom(io.MouseWheel); });
    }
    for (const ImGuiMouseButton button :
         {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
        const glm::dvec2 drag = from_im(io.MouseDelta) / place.size.y;
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(button) && drag != glm::dvec2(0)) {
            const auto move = io.KeyShift || button == ImGuiMouseButton_Middle ? &Orbit::pan
                              : button == ImGuiMouseButton_Right               ? &Orbit::look
                                                                               : &Orbit::turn;
            session.steer([&](Orbit& orbit) { (orbit.*move)(drag); });
        }
    }
    const bool dragged = glm::vec2(0) != from_im(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left));
    if (released && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !dragged) {
        session.pick(place.pixel_at(from_im(io.MousePos)));
        // In these two, a click is a way to choose what they show.
        desk.tab = desk.tab == Tab::scene || desk.tab == Tab::material ? desk.tab : Tab::pixel;
    }
}

}  // namespace

void show_picture(Desk& desk) {
    const glm::vec2 room = from_im(ImGui::GetWindowSize());
    if (desk.picture_fills_window) {
        const glm::ivec2 pixels = glm::round(room * desk.window.pixels_per_point());
        if (const Settings& now = desk.session.settings();
            pixels != glm::ivec2(now.width, now.height)) {
            desk.session.resize(pixels);
            desk.session.keep_moving();
        }
    }
    take_new_shot(desk);
    const Placement place = place_picture(desk.shot->settings, room);
    ImGui::PushClipRect({0, 0}, to_im(room), false);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    draw_shot(desk, canvas, place, room);
    if (desk.session.picked() && desk.tab == Tab::pixel && desk.shows_panels) {
        draw_crosshair(canvas, place, *desk.session.picked());
    }
    follow_mouse(desk, place, room);
    ImGui::PopClipRect();
}

}  // namespace bitsal::viewer
