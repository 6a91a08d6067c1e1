// The hierarchy, and the transforms and light of the selected node.
#include <fmt/core.h>

#include <algorithm>

#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace bitsal::viewer {
namespace {

bool starts_open(const Scene& scene) { return scene.size() <= 24; }

void set_open(Outline& outline, const Scene& scene, NodeId id, bool open) {
    if (open == starts_open(scene)) {
        outline.toggled.erase(id);
    } else {
        outline.toggled.insert(id);
    }
    outline.scene_version = -1;
}

bool is_open(const Outline& outline, const Scene& scene, NodeId id) {
    return outline.toggled.contains(id) != starts_open(scene);
}

void list_rows(Outline& outline, const Scene& scene) {
    const std::vector<TreeRow> tree = depth_first(scene);
    outline.rows.clear();
    int deepest_shown = 0;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const auto [node, depth] = tree[index];
        if (depth <= deepest_shown) {
            const bool has_children = index + 1 < tree.size() && tree[index + 1].depth > depth;
            outline.rows.push_back({node, depth, has_children});
            deepest_shown = is_open(outline, scene, node) ? depth + 1 : depth;
        }
    }
}

std::string node_title(const Scene& scene, NodeId id) {
    const Node& node = scene.node(id);
    return (node.name.empty() ? fmt::format("#{}", id) : node.name) +
           (node.light ? "  (light)" : "") + (node.camera ? "  (camera)" : "") +
           (node.instances.empty() ? "" : fmt::format("  × {}", node.instances.size()));
}

/// Makes the item before it a place to drop a node on.
void accept_child(Session& session, std::optional<NodeId> parent) {
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    if (const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload("node")) {
        const NodeId child = *static_cast<const NodeId*>(dropped->Data);
        session.attempt([&] {
            session.change_scene().set_parent(child, parent);
            session.select(child);
            session.notice = "Its world transform is the same, and its local one is new";
        });
    }
    ImGui::EndDragDropTarget();
}

void show_row(Desk& desk, const Outline::Row& row) {
    Session& session = desk.session;
    const Scene& scene = session.document().scene;
    const bool chosen = session.selected() == row.node;
    const bool was_open = is_open(desk.outline, scene, row.node);
    const std::string title = node_title(scene, row.node);
    ImGui::PushID(static_cast<int>(row.node));
    ImGui::SetCursorPosX(ems(0.8f) * std::min(row.depth, 16));
    ImGui::SetNextItemOpen(was_open);
    ImGui::PushStyleColor(ImGuiCol_Text, chosen ? accent_color : ImGui::GetColorU32(ImGuiCol_Text));
    const bool open = ImGui::TreeNodeEx(
        "node",
        ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_OpenOnArrow |
            ImGuiTreeNodeFlags_SpanAvailWidth | (row.has_children ? 0 : ImGuiTreeNodeFlags_Leaf) |
            (chosen ? ImGuiTreeNodeFlags_Selected : 0),
        "%s", title.c_str());
    ImGui::PopStyleColor();
    if (row.has_children && open != was_open) {
        set_open(desk.outline, scene, row.node, open);
    } else if (ImGui::IsItemClicked()) {
        session.select(desk.outline.revealed = row.node);
    }
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload("node", &row.node, sizeof row.node);
        text(title);
        ImGui::EndDragDropSource();
    }
    accept_child(session, row.node);
    ImGui::PopID();
}

void show_outline(Desk& desk) {
    Outline& outline = desk.outline;
    const Scene& scene = desk.session.document().scene;
    const std::optional<NodeId> selected = desk.session.selected();
    const bool reveals = std::exchange(outline.revealed, selected) != selected && selected;
    for (auto above = reveals ? scene.parent(*selected) : std::nullopt; above;
         above = scene.parent(*above)) {
        set_open(outline, scene, *above, true);
    }
    if (outline.scene_version != desk.session.scene_version()) {
        list_rows(outline, scene);
        outline.scene_version = desk.session.scene_version();
    }
    const float pitch = ImGui::GetTextLineHeightWithSpacing();
    if (reveals) {
        const auto row = std::ranges::find(outline.rows, *selected, &Outline::Row::node);
        ImGui::SetScrollY(static_cast<float>(row - outline.rows.begin() - 3) * pitch);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(outline.rows.size()), pitch);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            show_row(desk, outline.rows[row]);
        }
    }
}

bool edit_vector(const char* name, glm::dvec3& vector, float speed) {
    vector = glm::mix(vector, glm::dvec3(0), glm::lessThan(glm::abs(vector), glm::dvec3(1e-12)));
    ImGui::PushID(name);
    row_label(name);
    const bool changed =
        ImGui::DragScalarN("##vector", ImGuiDataType_Double, &vector.x, 3, speed, nullptr, nullptr,
                           "%.4g", ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopID();
    return changed;
}

/// Returns the new matrix, if it was edited.
std::optional<glm::dmat4> edit_transform(const char* title, const glm::dmat4& matrix, float reach) {
    heading(title);
    std::optional<Transform> parts = decompose(matrix);
    if (!parts) {
        hint("It shears or flattens, so it has no position, rotation and scale:");
        ImGui::PushFont(fixed_width_font());
        for (int row = 0; row < 3; ++row) {
            text(fmt::format("{:10.4g} {:10.4g} {:10.4g} {:10.4g}", matrix[0][row], matrix[1][row],
                             matrix[2][row], matrix[3][row]));
        }
        ImGui::PopFont();
        return {};
    }
    ImGui::PushID(title);
    bool changed = edit_vector("Position", parts->position, reach / 1000);
    if (glm::dvec3 degrees = euler_from_rotation(parts->rotation);
        edit_vector("Rotation", degrees, 0.5f)) {
        parts->rotation = rotation_from_euler(degrees);
        changed = true;
    }
    changed =
        edit_vector("Scale", parts->scale, static_cast<float>(glm::length(parts->scale) / 300)) ||
        changed;
    ImGui::PopID();
    return changed ? std::optional(parts->matrix()) : std::nullopt;
}

bool is_animated(const Scene& scene, std::optional<NodeId> id) {
    while (id && !has_track(scene, *id)) {
        id = scene.parent(*id);
    }
    return id.has_value();
}

void show_node(Desk& desk, NodeId id) {
    Session& session = desk.session;
    const Document& document = session.document();
    const Bounds& bounds = desk.shot->frame.bounds;
    const auto reach = static_cast<float>(bounds.empty() ? 1 : glm::length(bounds.size()));
    if (const auto local =
            edit_transform("Local", document.scene.node(id).parent_from_local, reach)) {
        session.change_scene().node(id).parent_from_local = *local;
        session.keep_moving();
    }
    if (const auto world = edit_transform("World", document.scene.world_from_local(id), reach)) {
        session.attempt([&] { session.change_scene().set_world_from_local(id, *world); });
        session.keep_moving();
    }
    if (is_animated(document.scene, id)) {
        hint("These are at rest. An animation moves this node or one above it.");
    }
    if (const auto key = document.light_keys.find(id);
        key != document.light_keys.end() && document.scene.node(id).light) {
        show_group(session, {"Light", light_controls(key->second)});
    }
}

}  // namespace

void show_scene_tab(Desk& desk) {
    Session& session = desk.session;
    if (list_item(session.input().filename().string(), false)) {
        session.select({});
    }
    accept_child(session, {});
    const float rows = ImGui::GetTextLineHeightWithSpacing() * session.document().scene.size();
    const float height = std::min(rows + ems(0.5f), ImGui::GetContentRegionAvail().y * 0.42f);
    if (ImGui::BeginChild("outline", {0, std::max(height, ems(2))})) {
        show_outline(desk);
    }
    ImGui::EndChild();
    ImGui::Separator();
    if (ImGui::BeginChild("node")) {
        if (session.selected()) {
            show_node(desk, *session.selected());
        } else {
            hint(
                "Click a node, here or in the picture. Drag it onto another to give it that "
                "parent, or onto the file's name for none. F frames it.");
        }
    }
    ImGui::EndChild();
}

}  // namespace bitsal::viewer
