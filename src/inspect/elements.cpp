#include "inspect/elements.h"

#include <bitsal/error.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "scene/nearest_name.h"

namespace bitsal {
namespace {

std::optional<std::int64_t> number_after(std::string_view text, char mark) {
    const std::size_t at = text.rfind(mark);
    if (at == std::string_view::npos) {
        return {};
    }
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.begin() + at + 1, text.end(), number);
    return error == std::errc() && end == text.end() && number >= 0 ? std::optional(number)
                                                                    : std::nullopt;
}

std::optional<NodeId> first_drawn_node(const Scene& scene, std::string_view name) {
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (scene.node(id).name == name && !scene.node(id).parts.empty()) {
            return id;
        }
    }
    return {};
}

using ElementCounter = std::int64_t (*)(const Part&);

std::int64_t triangles_in_part(const Part& part) {
    return part.mesh ? static_cast<std::int64_t>(part.mesh->primitive_count()) : 0;
}
std::int64_t vertices_in_part(const Part& part) {
    return triangles_in_part(part) > 0 ? std::ssize(part.mesh->positions) : 0;
}

std::int64_t elements_before(const inspect::Replay& replay, int draw, ElementCounter count) {
    const Node& node = replay.scene.node(replay.state.draws.list.draws[draw].node);
    std::int64_t before = 0;
    for (const Part* part = node.parts.data(); part != replay.state.draws.source(draw).part;
         ++part) {
        before += count(*part);
    }
    return before;
}

int draw_of_part(const inspect::Replay& replay, const Part& part, const Element& element) {
    const SceneDraws& draws = replay.state.draws;
    std::optional<int> found;
    for (int draw = 0; draw < std::ssize(draws.list.draws); ++draw) {
        const SceneDraws::Source& source = draws.source(draw);
        if (source.part == &part && source.instance == element.instance &&
            source.pass->number == element.pass.value_or(source.pass->number) &&
            (!found || draws.list.draws[*found].pass->cull == Cull::front)) {
            found = draw;
        }
    }
    if (!found) {
        throw Error(fmt::format("'{}' is not drawn with instance {} and pass {}; both count from 0",
                                inspect::node_label(replay.scene, element.node), element.instance,
                                element.pass.value_or(0)));
    }
    return *found;
}

/// The draw, and the element's number in that draw's mesh.
std::pair<int, std::int32_t> find_element(const inspect::Replay& replay, const Element& element,
                                          ElementCounter count, std::string_view kind) {
    if (element.node >= replay.scene.size()) {
        throw Error(fmt::format("there is no node #{}", element.node));
    }
    std::int64_t before = 0;
    for (const Part& part : replay.scene.node(element.node).parts) {
        if (element.number >= before && element.number < before + count(part)) {
            return {draw_of_part(replay, part, element), element.number - before};
        }
        before += count(part);
    }
    throw Error(fmt::format("'{}' has no {} {}: it has {}, which count from 0",
                            inspect::node_label(replay.scene, element.node), kind, element.number,
                            before));
}

bool passes_culling(inspect::Replay& replay, std::int32_t id) {
    inspect::Excerpt excerpt(replay.state, {{id}}, "step");
    inspect::Recorder recorder;
    replay.run_geometry(excerpt, recorder);
    return std::ranges::any_of(recorder.named("cull"),
                               [](const inspect::Event* piece) { return piece->flag("kept"); });
}

}  // namespace

Element element_named(const Scene& scene, std::string_view text) {
    const std::optional<std::int64_t> number = number_after(text, ':');
    if (!number) {
        throw Error(
            fmt::format("expected NODE:N, a node's name and a number from 0, not '{}'", text));
    }
    const std::string_view name = text.substr(0, text.rfind(':'));
    if (const std::optional<NodeId> node = first_drawn_node(scene, name)) {
        return {*node, *number};
    }
    if (const std::optional<std::int64_t> id = number_after(name, '#'); id && *id < scene.size()) {
        return {static_cast<NodeId>(*id), *number};
    }
    std::vector<std::string> labels;
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (const Node& node = scene.node(id); !node.parts.empty()) {
            labels.push_back(node.name.empty() ? fmt::format("#{}", id) : node.name);
        }
    }
    throw Error(fmt::format(
        "no node named '{}' has a mesh{}", name,
        suggest_name(name, std::vector<std::string_view>(labels.begin(), labels.end()))));
}

namespace inspect {

std::int32_t id_of_triangle(Replay& replay, const Element& triangle) {
    const auto [draw, number] = find_element(replay, triangle, triangles_in_part, "triangle");
    const SceneDraws& draws = replay.state.draws;
    if (draws.source(draw).pass->is_second_side()) {
        const std::int32_t as_back_face = draws.list.draws[draw - 1].first_id + number;
        if (passes_culling(replay, as_back_face)) {
            return as_back_face;
        }
    }
    return draws.list.draws[draw].first_id + number;
}

DrawnVertex find_vertex(const Replay& replay, const Element& vertex) {
    const auto [draw, number] = find_element(replay, vertex, vertices_in_part, "vertex");
    return {draw, number};
}

Element triangle_of_id(const Replay& replay, std::int32_t id) {
    const SceneDraws& draws = replay.state.draws;
    const int index = draws.list.index_of(id);
    const pipeline::Draw& draw = draws.list.draws[index];
    return {draw.node, elements_before(replay, index, triangles_in_part) + id - draw.first_id,
            draws.source(index).instance, draws.source(index).pass->number};
}

std::int64_t vertices_before(const Replay& replay, int draw) {
    return elements_before(replay, draw, vertices_in_part);
}

std::string node_label(const Scene& scene, NodeId node) {
    const std::string& name = scene.node(node).name;
    const bool fits_a_line = std::ranges::none_of(name, [](unsigned char c) { return c < ' '; });
    if (fits_a_line && !name.empty() && first_drawn_node(scene, name).value_or(node) == node) {
        return name;
    }
    return fmt::format("{}#{}", fits_a_line ? name : "", node);
}

}  // namespace inspect

std::string element_label(const std::string& node, const Element& element) {
    std::string label = fmt::format("{}:{}", node, element.number);
    if (element.instance > 0) {
        label += fmt::format(" (instance {})", element.instance);
    }
    if (element.pass > 0) {
        label += fmt::format(" (pass {})", *element.pass);
    }
    return label;
}

}  // namespace bitsal
