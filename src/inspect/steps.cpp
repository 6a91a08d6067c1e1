#include "inspect/steps.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <map>
#include <utility>

#include "prepare/vectors.h"

namespace bitsal::inspect {
namespace {

/// Reports that are not `shading_steps`. Any other is passed on, so a new one needs no work here.
constexpr std::string_view other_reports[] = {
    "vertex", "classify",     "clip",       "clip_corner",   "cull",  "raster",
    "depth",  "march_sample", "march_step", "forward_depth", "march", "blend",
    "screen", "tone_map",     "resolve",    "shadow_row"};

glm::dvec2 uv_in_map(const shading::ShadowMap& map, const glm::dvec2& texel) {
    return texel / glm::dvec2(map.width, map.height);
}

/// From a lamp, or from the near plane of a sun's map, to a (column, row, depth) of the map.
double distance_from_light(const shading::Light& light, const glm::dvec3& texel) {
    glm::dmat4 rows;
    for (int index = 0; index < 4; ++index) {
        const shading::Float4& row = light.shadow.texel_from_light.rows[index];
        rows[index] = {row.x, row.y, row.z, row.w};
    }
    if (light.type == LightType::directional) {
        return (1 - texel.z) / glm::length(glm::dvec3(rows[2]));
    }
    const glm::dvec4 point = glm::dvec4(texel, 1) * glm::inverse(rows);
    return glm::length(glm::dvec3(point) / point.w);
}

double distance_in_map(const shading::Light& light, const glm::dvec2& texel, double stored) {
    return stored > 0 ? distance_from_light(light, {texel, stored})
                      : std::numeric_limits<double>::infinity();
}

/// `rows` are the filter's reports: three texels each, from the top down.
Step shadow_step(const Replay& replay, const Event& test, const std::vector<const Event*>& rows) {
    const std::span<const shading::Light> lights = replay.state.lights.lighting.lights;
    const auto light = std::ranges::find_if(lights, [&](const shading::Light& candidate) {
        return candidate.shadow.depth != nullptr &&
               to_glm(candidate.position) == glm::vec3(test.vector("light_position")) &&
               to_glm(candidate.direction) == glm::vec3(test.vector("light_direction"));
    });
    if (light == lights.end() || rows.empty()) {
        return test;
    }
    const glm::dvec3 texel = test.vector("texel");
    const double stored = rows[rows.size() / 6 * 3 + 1]->vector("map_depths").y;
    return {"shadow",
            {{"light", {static_cast<double>(light - lights.begin())}},
             {"light_uv", numbers_of(uv_in_map(light->shadow, texel))},
             {"depth", {distance_from_light(*light, texel)}},
             {"map_depth", {distance_in_map(*light, texel, stored)}},
             {"lit", test["lit"]}}};
}

/// The stage divides each screen weight by its corner's w. Multiplying gives them back.
Step weights_step(const Event& varyings) {
    const glm::dvec3 weights = varyings.vector("weights");
    const glm::dvec3 on_screen = weights * glm::dvec3(varyings.vector("corner_w"));
    return {"weights",
            {{"screen", numbers_of(on_screen / (on_screen.x + on_screen.y + on_screen.z))},
             {"perspective_correct", numbers_of(weights)}}};
}

Step in_world_space(const Replay& replay, const Event& event) {
    Step step{event.name};
    for (const Step::Value& value : event.values) {
        if (value.name == "position") {
            step.values.push_back({value.name, numbers_of(glm::dvec3(event.vector("position")) +
                                                          replay.state.view.origin)});
        } else if (value.name != "weights" && value.name != "corner_w" && value.name != "vertex") {
            step.values.push_back(value);
        }
    }
    return step;
}

Step coverage_step(const Replay& replay, const Event& raster, bool swapped) {
    // The stage's unit is 1/256 of a square pixel, and it swaps two corners of a clockwise
    // triangle.
    const auto edge = [&](const char* name) { return raster.number(name) / 256; };
    return {
        "coverage",
        {{"sample", raster["sample"]},
         {"edge_functions",
          {edge("edge0"), edge(swapped ? "edge2" : "edge1"), edge(swapped ? "edge1" : "edge2")}},
         {"inside", raster["inside"], true},
         {"depth", {replay.distance_of(raster.number("depth"))}}}};
}

}  // namespace

std::vector<Step> raster_steps(const Replay& replay, const Recorder& recorder, int about) {
    bool swapped = false;
    std::map<int, Step> coverage;
    std::map<int, Step> tests;
    std::deque<int> covered;  // A forward pass tests these samples, in this order.
    const auto add_test = [&](int sample, const Event& event) {
        tests[sample] = {"depth_test",
                         {{"sample", {static_cast<double>(sample)}},
                          {"depth", {replay.distance_of(event.number("depth"))}},
                          {"stored_depth", {replay.distance_of(event.number("stored_depth"))}},
                          {"passes", event["passes"], true}}};
    };
    for (const Event& event : recorder.events) {
        const int sample = event.integer("sample");
        if (event.about != about) {
            continue;
        }
        if (event.name == "cull") {
            swapped = swapped || event.number("area") < 0;
        } else if (event.name == "raster" && event.flag("inside")) {
            // Of a clipped triangle's pieces, the one that covers the sample speaks for it.
            coverage[sample] = coverage_step(replay, event, swapped);
            covered.push_back(sample);
        } else if (event.name == "raster") {
            coverage.try_emplace(sample, coverage_step(replay, event, swapped));
        } else if (event.name == "depth" && event.flag("covered")) {
            add_test(sample, event);
        } else if (event.name == "forward_depth" && !covered.empty()) {
            add_test(covered.front(), event);
            covered.pop_front();
        }
    }
    std::vector<Step> steps;
    for (const auto* by_sample : {&coverage, &tests}) {
        for (const auto& [sample, step] : *by_sample) {
            steps.push_back(step);
        }
    }
    return steps;
}

std::vector<Step> shading_steps(const Replay& replay, const Recorder& recorder, int about) {
    std::vector<Step> steps;
    std::vector<const Event*> shadow_rows;
    const auto follows = [&](std::string_view name) {
        return !steps.empty() && steps.back().name == name;
    };
    for (const Event& event : recorder.events) {
        if (event.about != about) {
            continue;
        }
        if (event.name == "shadow_row") {
            shadow_rows.push_back(&event);
        } else if (event.name == "shadow") {
            steps.push_back(shadow_step(replay, event, shadow_rows));
            shadow_rows.clear();
        } else if (event.name == "varyings") {
            // A cutout and then the fragment shader each interpolate the same values.
            if (steps.empty()) {
                steps = {weights_step(event), in_world_space(replay, event)};
            }
        } else if (event.name == "deform") {
            steps.push_back(in_world_space(replay, event));
        } else if (event.name == "own_varying") {
            if (!follows("own_varyings")) {
                steps.push_back({"own_varyings", {{"values"}}});
            }
            steps.back().values[0].numbers.push_back(event.number("value"));
        } else if (event.name == "watch" && follows("watch")) {
            steps.back().values.push_back(event.values[0]);
        } else if (std::ranges::count(other_reports, event.name) == 0 &&
                   !(event.name == "cutout" && follows("alpha_test"))) {
            steps.push_back(event);
        }
    }
    return steps;
}

std::vector<Step> blend_steps(const Recorder& recorder, int about) {
    std::vector<Step> steps;
    for (const Event* event : recorder.named("blend")) {
        if (event->about == about && event->flag("passes")) {
            steps.push_back(*event);
            std::erase_if(steps.back().values,
                          [](const Step::Value& value) { return value.is_flag; });
        }
    }
    return steps;
}

std::vector<Step> finishing_steps(const Recorder& recorder) {
    std::vector<Step> steps;
    for (const Event& event : recorder.events) {
        const bool is_screen_pass = event.about == Event::whole_pixel && event.name != "resolve";
        if (is_screen_pass || event.name == "tone_map") {
            steps.push_back(event);
        }
    }
    // The first report is of the plain background, which is encoded once for a tile.
    if (const std::vector<const Event*> resolves = recorder.named("resolve"); !resolves.empty()) {
        steps.push_back(*resolves.back());
    }
    return steps;
}

std::vector<RayMarch> ray_marches(const Replay& replay, const Recorder& recorder,
                                  glm::ivec2 pixel) {
    std::vector<RayMarch> marches;
    RaySample sample;
    for (const Event& event : recorder.events) {
        if (event.name == "march") {
            marches.push_back(
                {.light = event.integer("light"),
                 .pixel = pixel / replay.settings.supersample,
                 .start = glm::dvec3(event.vector("start")) + replay.state.view.origin,
                 .direction = event.vector("direction"),
                 .length = event.number("length")});
        } else if (event.name == "march_sample") {
            const shading::Light& light = replay.state.lights.lighting.lights[marches.back().light];
            const glm::dvec3 texel = event.vector("texel");
            marches.back().has_map = true;
            marches.back().map_size = {light.shadow.width, light.shadow.height};
            sample = {.light_uv = uv_in_map(light.shadow, texel),
                      .depth = distance_from_light(light, texel),
                      .map_depth = distance_in_map(light, texel, event.number("map_depth")),
                      .lit = event.flag("lit")};
        } else if (event.name == "march_step") {
            RayMarch& march = marches.back();
            sample.distance = event.number("t");
            sample.position = march.start + march.direction * sample.distance;
            sample.weight = event.number("weight");
            sample.sum = event.number("sum");
            march.samples.push_back(std::exchange(sample, {}));
        }
    }
    return marches;
}

}  // namespace bitsal::inspect
