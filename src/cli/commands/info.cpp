#include <fmt/core.h>

#include <algorithm>

#include "cli/census.h"
#include "cli/job.h"
#include "cli/json.h"

namespace bitsal::cli {
namespace {

/// Past these, a listing for people stops being one. The JSON has everything.
constexpr std::size_t most_listed_nodes = 200;
constexpr int deepest_indent = 20;

std::string_view light_type_name(const Light& light) {
    return light.type == LightType::directional ? "directional"
           : light.type == LightType::point     ? "point"
                                                : "spot";
}

Json describe_node(const Scene& scene, NodeId id) {
    const Node& node = scene.node(id);
    Geometry geometry;
    geometry.add(node);
    const std::optional<NodeId> parent = scene.parent(id);
    return {{"name", node.name},
            {"parent", parent ? Json(*parent) : Json()},
            {"triangles", geometry.triangles},
            {"lines", geometry.lines},
            {"points", geometry.points},
            {"instances", node.instances.size()}};
}

Json describe_document(const Document& document, const Bounds& bounds) {
    const Scene& scene = document.scene;
    Json report{{"counts", Json::object()}, {"bounds", nullptr}};
    for (const auto& [name, count] : take_census(document)) {
        report["counts"][std::string(name)] = count;
    }
    if (!bounds.empty()) {
        report["bounds"] = {{"min", json_of(bounds.min)}, {"max", json_of(bounds.max)}};
    }
    for (const char* list : {"nodes", "cameras", "lights", "animations"}) {
        report[list] = Json::array();
    }
    for (NodeId id = 0; id < scene.size(); ++id) {
        const Node& node = scene.node(id);
        report["nodes"].push_back(describe_node(scene, id));
        if (const std::optional<Lens>& lens = node.camera) {
            report["cameras"].push_back(
                {{"name", node.name},
                 {"node", id},
                 {lens->ortho ? "ortho" : "fov", lens->ortho.value_or(lens->fov)}});
        }
        if (node.light) {
            report["lights"].push_back(
                {{"name", node.name}, {"node", id}, {"type", light_type_name(*node.light)}});
        }
    }
    for (const Animation& animation : scene.animations) {
        report["animations"].push_back(
            {{"name", animation.name}, {"seconds", animation.duration()}});
    }
    report["unsupported"] = document.warnings;
    report["missing"] = document.missing;
    return report;
}

std::string node_line(const Node& node) {
    std::string line = node.name.empty() ? "(unnamed)" : printable(node.name);
    Geometry geometry;
    geometry.add(node);
    for (const auto& [count, noun] : {std::pair{geometry.triangles, "triangle"},
                                      {geometry.lines, "line"},
                                      {geometry.points, "point"},
                                      {node.instances.size(), "instance"}}) {
        if (count > 0) {
            line += fmt::format("  {} {}{}", count, noun, count == 1 ? "" : "s");
        }
    }
    return line;
}

std::string tree_text(const Scene& scene) {
    std::vector<TreeRow> rows = depth_first(scene);
    rows.resize(std::min(rows.size(), most_listed_nodes));
    std::string text = "\n";
    for (const TreeRow& row : rows) {
        text.append(std::size_t{2} * std::min(row.depth, deepest_indent), ' ');
        text += node_line(scene.node(row.node)) + "\n";
    }
    if (rows.size() < scene.size()) {
        text += fmt::format("and {} more nodes, which --json lists\n", scene.size() - rows.size());
    }
    return text;
}

std::string document_text(const Document& document, const Bounds& bounds) {
    const Scene& scene = document.scene;
    std::string text;
    const auto row = [&text](std::string_view label, const std::string& value) {
        text += fmt::format("{:<13}{}\n", label, printable(value));
    };
    const auto xyz = [](const glm::dvec3& v) {
        return fmt::format("{:.7g},{:.7g},{:.7g}", v.x, v.y, v.z);
    };
    for (const auto& [name, count] : take_census(document)) {
        if (count > 0 || name == "triangles") {
            row(name, std::to_string(count));
        }
    }
    if (!bounds.empty()) {
        row("bounds", xyz(bounds.min) + " to " + xyz(bounds.max));
        row("size", xyz(bounds.size()));
    }
    for (NodeId id = 0; id < scene.size(); ++id) {
        const Node& node = scene.node(id);
        if (const std::optional<Lens>& lens = node.camera) {
            row("camera", fmt::format("{}  {} {:g}", node.name, lens->ortho ? "ortho" : "fov",
                                      lens->ortho.value_or(lens->fov)));
        }
        if (node.light) {
            row("light", fmt::format("{}  {}", node.name, light_type_name(*node.light)));
        }
    }
    for (const Animation& animation : scene.animations) {
        row("animation", fmt::format("{}  {:.4g} s", animation.name, animation.duration()));
    }
    for (const std::string& warning : document.warnings) {
        row("unsupported", warning);
    }
    for (const std::string& message : document.missing) {
        row("missing", message);
    }
    return text + tree_text(scene);
}

Status run_info(const Arguments& arguments) {
    const Document document = load(input_path(arguments), load_options(arguments));
    const Bounds bounds = Renderer().bounds(document.scene, document.settings);
    if (arguments.has("--json")) {
        print_json(describe_document(document, bounds));
    } else {
        print(document_text(document, bounds));
    }
    return Status::done;
}

const Registration info_registration([] {
    return Command{.name = "info",
                   .summary = "List what a model or scene holds",
                   .rank = 70,
                   .groups = {{"Options", {json_option()}}, input_options()},
                   .footer = "Example: bitsal info model.glb --json",
                   .run = run_info};
});

}  // namespace
}  // namespace bitsal::cli
