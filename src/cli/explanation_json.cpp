#include "cli/explanation_json.h"

namespace bitsal::cli {
namespace {

Json json_list(const auto& items, auto convert) {
    Json list = Json::array();
    for (const auto& item : items) {
        list.push_back(convert(item));
    }
    return list;
}

Json step_json(const Step& step) {
    Json values = Json::object();
    for (const auto& [name, numbers, is_flag] : step.values) {
        // A shader that watches a value in a loop gives its name again and again.
        std::string key = name;
        for (int repeat = 2; values.contains(key); ++repeat) {
            key = name + " " + std::to_string(repeat);
        }
        values[key] = is_flag               ? Json(numbers[0] != 0)
                      : numbers.size() == 1 ? Json(numbers[0])
                                            : Json(numbers);
    }
    return {{"step", step.name}, {"values", values}};
}

Json element_json(const std::string& node, const char* kind, const Element& element) {
    return {{"node", node},
            {kind, element.number},
            {"instance", element.instance},
            {"pass", element.pass.value_or(0)}};
}

Json positions_json(const Positions& at) {
    return {{"local", json_of(at.local)},  {"moved", json_of(at.moved)},
            {"world", json_of(at.world)},  {"view", json_of(at.view)},
            {"clip", json_of(at.clip)},    {"ndc", json_of(at.ndc)},
            {"screen", json_of(at.screen)}};
}

Json fragment_json(const FragmentExplanation& fragment) {
    Json json = element_json(fragment.node, "triangle", fragment.triangle);
    json.update({{"depth", fragment.depth},
                 {"fate", name_of(fragment.fate)},
                 {"cause", fragment.cause},
                 {"shader", fragment.shader},
                 {"steps", json_list(fragment.steps, step_json)}});
    return json;
}

Json march_json(const RayMarch& march) {
    const auto sample_json = [&](const RaySample& sample) {
        Json json{{"distance", sample.distance}, {"position", json_of(sample.position)}};
        if (march.has_map) {
            json.update({{"light_uv", json_of(sample.light_uv)},
                         {"depth", sample.depth},
                         {"map_depth", sample.map_depth}});
        }
        json.update({{"lit", sample.lit}, {"weight", sample.weight}, {"sum", sample.sum}});
        return json;
    };
    return {{"light", march.light},          {"pixel", json_of(march.pixel)},
            {"start", json_of(march.start)}, {"direction", json_of(march.direction)},
            {"length", march.length},        {"samples", json_list(march.samples, sample_json)}};
}

}  // namespace

Json explanation_json(const PixelExplanation& told) {
    return {{"pixel", json_of(told.pixel)},
            {"color", told.color},
            {"samples", told.samples},
            {"supersample", told.supersample},
            {"fragments", json_list(told.fragments, fragment_json)},
            {"background", json_list(told.background, step_json)},
            {"marches", json_list(told.marches, march_json)},
            {"finish", json_list(told.finish, step_json)}};
}

Json explanation_json(const TriangleExplanation& told) {
    const auto plane_json = [](const ClipStep& step) {
        return Json{{"plane", step.plane},
                    {"polygon", json_list(step.polygon, json_of<4, double>)}};
    };
    Json json = element_json(told.node, "triangle", told.triangle);
    json.update({{"fate", name_of(told.fate)},
                 {"cause", told.cause},
                 {"clipped", told.clipped},
                 {"vertices", told.vertices},
                 {"corners", json_list(told.corners, positions_json)},
                 {"clipping", json_list(told.clipping, plane_json)},
                 {"area", told.area},
                 {"covered_samples", told.covered_samples},
                 {"nearest_samples", told.nearest_samples},
                 {"pixel", told.pixel ? json_of(*told.pixel) : Json()}});
    return json;
}

Json explanation_json(const VertexExplanation& told) {
    Json json = element_json(told.node, "vertex", told.vertex);
    json.update(positions_json(told.positions));
    json.update({{"cause", told.cause},
                 {"convention", told.convention},
                 {"steps", json_list(told.steps, step_json)}});
    for (const auto& [name, matrix, how] : told.matrices) {
        Json& shown = json["matrices"][name];
        for (int row = 0; row < 4; ++row) {
            shown["rows"].push_back(
                {matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]});
        }
        shown["how"] = how;
    }
    return json;
}

}  // namespace bitsal::cli
