#include "cli/explanation_json.h"

namespace bitsal::cli {
namespace {

template <int Size, class T>
Json vector_json(const glm::vec<Size, T>& vector) {
    return std::vector<T>(&vector.x, &vector.x + Size);
}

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
    return {{"local", vector_json(at.local)},  {"moved", vector_json(at.moved)},
            {"world", vector_json(at.world)},  {"view", vector_json(at.view)},
            {"clip", vector_json(at.clip)},    {"ndc", vector_json(at.ndc)},
            {"screen", vector_json(at.screen)}};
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
        Json json{{"distance", sample.distance}, {"position", vector_json(sample.position)}};
        if (march.has_map) {
            json.update({{"light_uv", vector_json(sample.light_uv)},
                         {"depth", sample.depth},
                         {"map_depth", sample.map_depth}});
        }
        json.update({{"lit", sample.lit}, {"weight", sample.weight}, {"sum", sample.sum}});
        return json;
    };
    return {{"light", march.light},
            {"pixel", vector_json(march.pixel)},
            {"start", vector_json(march.start)},
            {"direction", vector_json(march.direction)},
            {"length", march.length},
            {"samples", json_list(march.samples, sample_json)}};
}

}  // namespace

Json explanation_json(const PixelExplanation& told) {
    return {{"pixel", vector_json(told.pixel)},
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
                    {"polygon", json_list(step.polygon, vector_json<4, double>)}};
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
                 {"pixel", told.pixel ? vector_json(*told.pixel) : Json()}});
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
