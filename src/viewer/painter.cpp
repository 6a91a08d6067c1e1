#include "viewer/painter.h"

#include <algorithm>
#include <glm/common.hpp>
#include <string_view>

namespace bitsal::viewer {
namespace {

SDL_Texture* texture_of(const ImDrawCmd& command) {
    return reinterpret_cast<SDL_Texture*>(command.GetTexID());
}

SDL_Rect rect_around(glm::vec2 low, glm::vec2 high) {
    const glm::ivec2 corner = glm::floor(low);
    const glm::ivec2 size = glm::ivec2(glm::ceil(high)) - corner;
    return {corner.x, corner.y, size.x, size.y};
}

SDL_Rect clip_rect_of(const ImDrawCmd& command) {
    const ImVec4& clip = command.ClipRect;
    return rect_around({clip.x, clip.y}, {clip.z, clip.w});
}

std::size_t hash_of(const ImDrawList& list) {
    const auto hash_bytes = [](const void* bytes, std::size_t count) {
        return std::hash<std::string_view>()({static_cast<const char*>(bytes), count});
    };
    std::size_t hash = hash_bytes(list.VtxBuffer.Data, list.VtxBuffer.size_in_bytes());
    for (const ImDrawCmd& command : list.CmdBuffer) {
        hash = hash * 31 + hash_bytes(&command.ClipRect, sizeof command.ClipRect);
        hash = hash * 31 + Bitmap::version_of(texture_of(command));
    }
    return hash;
}

SDL_Rect bounds_of(const ImDrawList& list) {
    SDL_Rect bounds{};
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const SDL_Rect clip = clip_rect_of(command);
        if (command.ElemCount > 0) {
            SDL_UnionRect(&bounds, &clip, &bounds);
        }
    }
    // A panel's own background is clipped only by the screen.
    glm::vec2 low(1e6f);
    glm::vec2 high(-1e6f);
    for (const ImDrawVert& vertex : list.VtxBuffer) {
        low = {std::min(low.x, vertex.pos.x), std::min(low.y, vertex.pos.y)};
        high = {std::max(high.x, vertex.pos.x), std::max(high.y, vertex.pos.y)};
    }
    const SDL_Rect covered = rect_around(low, high);
    return SDL_IntersectRect(&covered, &bounds, &bounds) == SDL_TRUE ? bounds : SDL_Rect{};
}

/// Areas that overlap are joined, so that no pixel is painted twice.
void add_area(std::vector<SDL_Rect>& areas, SDL_Rect area) {
    for (auto other = areas.begin(); other != areas.end(); ++other) {
        if (SDL_HasIntersection(&*other, &area) == SDL_TRUE) {
            SDL_UnionRect(&*other, &area, &area);
            areas.erase(other);
            return add_area(areas, area);
        }
    }
    if (SDL_RectEmpty(&area) == SDL_FALSE) {
        areas.push_back(area);
    }
}

}  // namespace

void Painter::present(const ImDrawData& frame) {
    std::vector<Layer> layers;
    layers.reserve(frame.CmdListsCount);
    for (int index = 0; index < frame.CmdListsCount; ++index) {
        layers.push_back({hash_of(*frame.CmdLists[index]), bounds_of(*frame.CmdLists[index])});
    }
    std::vector<SDL_Rect> changed;
    const auto add_those_missing = [&](const std::vector<Layer>& from,
                                       const std::vector<Layer>& in) {
        for (const Layer& layer : from) {
            if (std::ranges::count(in, layer.hash, &Layer::hash) == 0) {
                add_area(changed, layer.bounds);
            }
        }
    };
    add_those_missing(layers, painted_);
    add_those_missing(painted_, layers);
    painted_ = std::move(layers);
    if (changed.empty()) {
        return;
    }

    const float density = frame.FramebufferScale.x;
    SDL_RenderSetScale(window_.renderer(), density, density);
    for (SDL_Rect& area : changed) {
        for (int index = 0; index < frame.CmdListsCount; ++index) {
            if (SDL_HasIntersection(&painted_[index].bounds, &area) == SDL_TRUE) {
                paint(*frame.CmdLists[index], area);
            }
        }
        area = rect_around(glm::vec2(area.x, area.y) * density,
                           glm::vec2(area.x + area.w, area.y + area.h) * density);
    }
    SDL_RenderFlush(window_.renderer());
    SDL_UpdateWindowSurfaceRects(window_.handle(), changed.data(),
                                 static_cast<int>(changed.size()));
}

void Painter::paint(const ImDrawList& list, const SDL_Rect& area) const {
    for (const ImDrawCmd& command : list.CmdBuffer) {
        SDL_Rect clip = clip_rect_of(command);
        if (command.ElemCount == 0 || SDL_IntersectRect(&clip, &area, &clip) == SDL_FALSE) {
            continue;
        }
        SDL_RenderSetClipRect(window_.renderer(), &clip);
        const ImDrawVert& first = list.VtxBuffer[0];
        constexpr int stride = sizeof(ImDrawVert);
        SDL_RenderGeometryRaw(window_.renderer(), texture_of(command), &first.pos.x, stride,
                              reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x,
                              stride, list.VtxBuffer.Size, list.IdxBuffer.Data + command.IdxOffset,
                              static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
}

}  // namespace bitsal::viewer
