// The parts of the window. Each is described anew for every frame, from the session.
#pragma once

#include <set>

#include "viewer/gui.h"
#include "viewer/session.h"

namespace bitsal::viewer {

enum class Tab : std::uint8_t { stages, pixel, scene, material, settings, mistakes };

/// The scene's hierarchy as rows, kept because a scene may have a million nodes.
struct Outline {
    struct Row {
        NodeId node;
        int depth;
        bool has_children;
    };
    std::vector<Row> rows;
    std::set<NodeId> toggled;  ///< Closed, in a small scene; open, in a large one.
    int scene_version = -1;
    std::optional<NodeId> revealed;  ///< The selection that was last scrolled to.
};

/// What the panels remember that changes no frame.
struct Desk {
    Session& session;
    Window& window;
    float scale = 1;
    bool picture_fills_window = true;  ///< Or else it keeps its size, and is magnified to fit.
    bool shows_panels = true;
    bool shows_keys = false;
    bool asks_before_quitting = false;
    std::optional<std::filesystem::path> asks_before_opening;
    bool quits = false;
    Tab tab = Tab::stages;
    bool scrubs_tiles = false;
    float divider = 0.5f;  ///< Where the right picture gives way to the mistaken one.
    Outline outline;

    std::shared_ptr<const Shot> shot;  ///< The one in `picture`.
    Bitmap picture;
    Bitmap right_picture;
    std::shared_ptr<const Inspection> inspection;  ///< The one in `shadow_map`.
    Bitmap shadow_map;
};

/// The points that the sidebar adds to the picture's width, and the stage bar to its height.
glm::ivec2 panel_margins(float scale);

void show_panels(Desk& desk);

void show_picture(Desk& desk);
void show_stage_bar(Desk& desk);
void show_stages_tab(Desk& desk);
void show_pixel_tab(Desk& desk);
void show_scene_tab(Desk& desk);
void show_material_tab(Desk& desk);
void show_settings_tab(Desk& desk);
void show_mistakes_tab(Desk& desk);

/// The scrubber counts triangles or tiles. At its end, the frame is whole.
std::int64_t scrubber_place(const Desk& desk);
std::int64_t scrubber_end(const Desk& desk);
void scrub_to(Desk& desk, std::int64_t place);

}  // namespace bitsal::viewer
