#include <bitsal/error.h>
#include <fmt/core.h>

#include <algorithm>

#include "cli/explanation_json.h"
#include "cli/job.h"
#include "cli/question.h"

namespace bitsal::cli {
namespace {

/// What a reader must know before trusting the numbers.
std::string caveats(const Settings& settings) {
    std::string text;
    for (const auto& [mistake, name, description] : classic_mistakes()) {
        if (settings.mistakes.contains(mistake)) {
            text +=
                fmt::format("The numbers below follow the mistake {}. {}.\n", name, description);
        }
    }
    if (settings.show != Show::final) {
        text += "This explains the final picture, not the stage that --show paints over it.\n";
    }
    return text.empty() ? text : text + '\n';
}

void print_explanation(const Arguments& arguments, const Job& job, const auto& told) {
    if (arguments.has("--json")) {
        print_json(explanation_json(told));
        return;
    }
    print(caveats(job.document().settings) + printable_lines(to_text(told)));
}

Status run_explain(const Arguments& arguments) {
    const auto questions =
        std::ranges::count_if(std::array{"--pixel", "--triangle", "--vertex"},
                              [&](const char* name) { return arguments.has(name); });
    if (questions != 1) {
        throw Error(
            "explain needs exactly one of --pixel X,Y, --triangle NODE:N and --vertex NODE:N");
    }
    std::optional<Convention> convention;
    if (const std::optional<std::string> name = arguments.last("--convention")) {
        convention = convention_named(*name);
        if (!arguments.has("--vertex")) {
            throw Error("--convention goes with --vertex, which shows the matrices");
        }
    }
    const std::optional<glm::ivec2> pixel = chosen_pixel(arguments);
    Job job(arguments);
    const std::optional<Element> triangle =
        chosen_element(arguments, "--triangle", job.document().scene);
    const std::optional<Element> vertex =
        chosen_element(arguments, "--vertex", job.document().scene);
    Explainer explainer = job.explain();
    if (pixel) {
        print_explanation(arguments, job, explainer.pixel(pixel->x, pixel->y));
    } else if (triangle) {
        print_explanation(arguments, job, explainer.triangle(*triangle));
    } else if (vertex) {
        print_explanation(arguments, job, explainer.vertex(*vertex, convention));
    }
    return job.report();
}

const Registration explain_registration([] {
    return Command{.name = "explain",
                   .summary = "Tell what each stage did to a pixel, a triangle or a vertex",
                   .rank = 30,
                   .groups = with_drawing_options(
                       with_question_options({{"--vertex", "NODE:N", "A node's vertex, from 0"},
                                              {"--convention", "opengl|d3d|vulkan|unity",
                                               "Show a vertex's matrices as that system would"},
                                              json_option()})),
                   .footer = "Example: bitsal explain model.glb --pixel 640,360",
                   .run = run_explain};
});

}  // namespace
}  // namespace bitsal::cli
