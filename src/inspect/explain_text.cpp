// Explanations as text for people. Each heading says in a line what its numbers mean.
#include <fmt/core.h>

#include <algorithm>

#include "inspect/elements.h"
#include "inspect/table.h"

namespace bitsal {
namespace {

constexpr std::pair<std::string_view, std::string_view> step_headings[] = {
    {"coverage", "Coverage: inside if no edge function (twice an area, in pixels) is negative"},
    {"depth_test", "Depth test, against what the buffer held at its turn; inf is empty"},
    {"weights", "Weights of the three corners: perspective divides each by its corner's w"},
    {"varyings", "Varyings: the corners' values, mixed by those weights"},
    {"own_varyings", "The shader's own varyings, in the order that it declares them"},
    {"texture", "Texture fetch: mip level 0 is the full picture, and below 0 it is magnified"},
    {"watch", "Watched by the shader"},
    {"alpha_test", "Alpha test"},
    {"cutout", "The shader's cutout"},
    {"shadow",
     "Shadow test: lit where the map holds nothing nearer to the light, over 3 x 3 texels"},
    {"fragment", "Fragment shader's result, in linear light"},
    {"ray_cell",
     "Shared god rays: the four around this pixel, weighted by nearness and like length"},
    {"god_rays", "God rays: color * transmittance + added"},
    {"fog", "Fog: color * transmittance + fog color * (1 - transmittance)"},
    {"blend", "Blend: the source over what is behind it"},
    {"deform", "After each deformer, in world space"},
    {"screen", "Screen pass"},
    {"tone_map", "Tone mapping: linear light times exposure, fitted into 0 to 1"},
    {"resolve", "Resolve: the samples' mean, over the background, encoded as sRGB"}};

std::string steps_text(const std::vector<Step>& steps) {
    std::string text;
    for (auto first = steps.begin(); first != steps.end();) {
        const auto end = std::find_if(first + 1, steps.end(), [&](const Step& step) {
            return step.name != first->name ||
                   !std::ranges::equal(step.values, first->values, {}, &Step::Value::name,
                                       &Step::Value::name);
        });
        const auto* heading = std::ranges::find(step_headings, first->name,
                                                [](const auto& entry) { return entry.first; });
        text += fmt::format("  {}\n",
                            heading == std::end(step_headings) ? first->name : heading->second);
        const bool all_alike =
            first->name == "tone_map" && std::all_of(first, end, [&](const Step& step) {
                return step["linear"] == (*first)["linear"];
            });
        text += end - first > 1 && !all_alike ? inspect::as_table({first, end}, 4)
                                              : inspect::as_list(first->values, 4);
        first = end;
    }
    return text;
}

std::string summary_of(const std::vector<FragmentExplanation>& fragments) {
    if (fragments.empty()) {
        return "No triangle covers it.\n";
    }
    std::size_t width = 0;
    for (const FragmentExplanation& fragment : fragments) {
        width = std::max(width, element_label(fragment.node, fragment.triangle).size());
    }
    std::string text = "Triangles over it, from near to far:\n";
    for (const FragmentExplanation& fragment : fragments) {
        text += fmt::format("  {:{}}  depth {:<#9.5g} {}\n",
                            element_label(fragment.node, fragment.triangle), width, fragment.depth,
                            name_of(fragment.fate));
    }
    return text;
}

std::string march_text(const RayMarch& march) {
    std::string text =
        fmt::format("\nGod ray through pixel {},{}, for light {}: {:.5g} long in the fog\n",
                    march.pixel.x, march.pixel.y, march.light, march.length);
    if (march.samples.empty()) {
        return text +
               "  It needs no samples: it misses the beam, or the light has no shadow map.\n";
    }
    std::vector<Step> rows;
    double weights = 0;
    for (const RaySample& sample : march.samples) {
        std::vector<Step::Value>& row = rows.emplace_back().values;
        row.push_back({"position", inspect::numbers_of(sample.position)});
        if (march.has_map) {
            row.insert(row.end(), {{"light UV", inspect::numbers_of(sample.light_uv)},
                                   {"depth", {sample.depth}},
                                   {"map depth", {sample.map_depth}},
                                   {"lit", {sample.lit ? 1.0 : 0.0}, true}});
        }
        row.insert(row.end(), {{"weight", {sample.weight}}, {"sum", {sample.sum}}});
        weights += sample.weight;
    }
    return text +
           "  A sample is lit if it is no farther from the light than the map's depth there.\n" +
           inspect::as_table(rows, 4) +
           fmt::format(
               "  Its mean light is the sum over all the weights: {:.5g} / {:.5g} = {:.4g}.\n",
               march.samples.back().sum, weights, march.samples.back().sum / weights);
}

std::string corners_text(const TriangleExplanation& told) {
    std::vector<Step> in_space;
    std::vector<Step> projected;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Positions& at = told.corners[corner];
        const Step::Value vertex{"vertex", {static_cast<double>(told.vertices[corner])}};
        in_space.push_back({"",
                            {vertex,
                             {"world", inspect::numbers_of(at.world)},
                             {"view", inspect::numbers_of(at.view)}}});
        projected.push_back({"", {vertex, {"clip", inspect::numbers_of(at.clip)}}});
        if (std::ranges::all_of(told.corners, [](const Positions& p) { return p.clip.w > 0; })) {
            projected.back().values.push_back({"screen", inspect::numbers_of(at.screen)});
        }
    }
    return "\nCorners\n" + inspect::as_table(in_space, 2) + "\n" + inspect::as_table(projected, 2);
}

std::string clipping_text(const TriangleExplanation& told) {
    if (!told.clipped) {
        return "\nIt is not clipped. Only the near and far planes and a distant guard band ever "
               "cut.\n";
    }
    std::string text = "\nIt is clipped. What is left after each plane, in clip space:\n";
    std::vector<glm::dvec4> before{told.corners[0].clip, told.corners[1].clip,
                                   told.corners[2].clip};
    for (const auto& [plane, polygon] : told.clipping) {
        text += fmt::format(
            "  {}: {}\n", plane,
            polygon == before ? "no change" : fmt::format("{} corners", polygon.size()));
        std::vector<Step> rows;
        rows.reserve(polygon.size());
        for (const glm::dvec4& p : polygon) {
            rows.push_back({"", {{"x", {p.x}}, {"y", {p.y}}, {"z", {p.z}}, {"w", {p.w}}}});
        }
        text += polygon == before || polygon.empty() ? "" : inspect::as_table(rows, 4);
        before = polygon;
    }
    return told.clipping.empty() ? "\nIt is shortened by clipping.\n" : text;
}

}  // namespace

std::string_view name_of(Fate fate) {
    constexpr std::string_view names[] = {"visible",     "blended",    "hidden",
                                          "back-facing", "discarded",  "outside-frustum",
                                          "degenerate",  "no-coverage"};
    return names[static_cast<int>(fate)];
}

std::string to_text(const PixelExplanation& explanation) {
    const auto [red, green, blue, alpha] = explanation.color;
    const std::string color =
        fmt::format("red {}, green {}, blue {}, alpha {}", red, green, blue, alpha);
    std::string text =
        fmt::format("Pixel {},{} is {}.\n", explanation.pixel.x, explanation.pixel.y, color);
    if (explanation.supersample > 1) {
        text += fmt::format(
            "It is the mean of {0} x {0} smaller pixels. This is the one at its middle.\n",
            explanation.supersample);
    }
    text += summary_of(explanation.fragments);
    for (const FragmentExplanation& fragment : explanation.fragments) {
        text += fmt::format("\n{} is {}. {}\n", element_label(fragment.node, fragment.triangle),
                            name_of(fragment.fate), fragment.cause);
        if (fragment.fate == Fate::hidden) {
            text += fmt::format("  What its shader, {}, would give is shown only for the record.\n",
                                fragment.shader);
        } else if (fragment.fate != Fate::back_facing) {
            text += fmt::format("  Its shader is {}.\n", fragment.shader);
        }
        text += steps_text(fragment.steps);
    }
    if (!explanation.background.empty()) {
        text += "\nThe background\n" + steps_text(explanation.background);
    }
    for (const RayMarch& march : explanation.marches) {
        text += march_text(march);
    }
    return text + "\nFrom light to 8 bits\n" + steps_text(explanation.finish) +
           fmt::format("  {}imes 255 and rounded: {}.\n",
                       explanation.supersample > 1 ? "Averaged with the others, t" : "T", color);
}

std::string to_text(const TriangleExplanation& explanation) {
    std::string text = fmt::format("Triangle {} is {}. {}\n",
                                   element_label(explanation.node, explanation.triangle),
                                   name_of(explanation.fate), explanation.cause) +
                       corners_text(explanation) + clipping_text(explanation);
    if (explanation.area != 0) {
        text += fmt::format("Its area is {:.7g} square pixels, and its corners run {}clockwise.\n",
                            std::abs(explanation.area), explanation.area > 0 ? "counter-" : "");
    }
    if (explanation.covered_samples > 0) {
        text += fmt::format("It covers {} samples, and is the nearest surface at {}.\n",
                            explanation.covered_samples, explanation.nearest_samples);
    }
    return text;
}

std::string to_text(const VertexExplanation& explanation) {
    const Positions& at = explanation.positions;
    std::vector<Step::Value> spaces{{"local", inspect::numbers_of(at.local)}};
    if (at.moved != at.local) {
        spaces.push_back({"local, once moved", inspect::numbers_of(at.moved)});
    }
    spaces.insert(spaces.end(), {{"world", inspect::numbers_of(at.world)},
                                 {"view", inspect::numbers_of(at.view)},
                                 {"clip", inspect::numbers_of(at.clip)}});
    if (at.clip.w > 0) {
        spaces.insert(spaces.end(), {{"NDC (clip / w)", inspect::numbers_of(at.ndc)},
                                     {"screen (pixels)", inspect::numbers_of(at.screen)}});
    }
    std::string text = fmt::format("Vertex {}. {}\nConvention: {}.\n\n",
                                   element_label(explanation.node, explanation.vertex),
                                   explanation.cause, explanation.convention) +
                       inspect::as_list(spaces, 2, 6);
    if (!explanation.steps.empty()) {
        text += "\nShaders\n" + steps_text(explanation.steps);
    }
    for (const MatrixExplanation& matrix : explanation.matrices) {
        text += fmt::format("\n{}\n{}", matrix.name, inspect::as_grid(matrix.matrix, 2));
        for (const std::string& line : matrix.how) {
            text += fmt::format("  {}\n", line);
        }
    }
    return text;
}

}  // namespace bitsal
