// The replay that a debugger stops in. It draws every triangle over the pixel, so that depth tests
// and blends meet the real numbers, and tells bitsal_gdb.py when the stages are on the chosen one.
#include <bitsal/error.h>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "inspect/elements.h"
#include "inspect/fragments.h"
#include "modules/modules.h"
#include "scene/nearest_name.h"

/// The stage to stop in first, while the chosen triangle is being worked on. Otherwise null.
extern "C" {
std::atomic<const char*> bitsal_replay_stage = nullptr;
}

namespace bitsal {
namespace {

struct DebugStage {
    const char* name;
    std::string_view report;  ///< The end of the name of a report that shows that it ran.
    std::string_view needs;   ///< What else it takes to run, once a triangle has got that far.
};

constexpr DebugStage debug_stages[] = {
    {"vertex", "vertex"},
    {"clip", "classify"},
    {"cull", "cull"},
    {"raster", "raster"},
    {"cutout", "cutout", "a material with an alpha cutoff, or a shader with a cutout function"},
    {"depth", "depth"},
    {"fragment", "fragment"},
    {"shadow", "shadow", "a lit shader, on a surface that faces a light with a shadow map"},
    {"blend", "blend", "a transparent surface: opaque ones skip it"},
    {"screen", "screen", "a screen pass"},
    {"god-rays", "march_step",
     "--god-rays, and a ray through the fog of a light with a shadow map"}};

const DebugStage& debug_stage_named(std::string_view name) {
    std::vector<std::string_view> names;
    for (const DebugStage& stage : debug_stages) {
        if (name == stage.name) {
            return stage;
        }
        names.emplace_back(stage.name);
    }
    throw Error(fmt::format("unknown stage '{}'{}", name, suggest_name(name, names)));
}

/// The nearest fragment that shows and goes through the stage, or else the nearest that shows.
std::optional<FragmentExplanation> choose_fragment(std::vector<FragmentExplanation> fragments,
                                                   const DebugStage& stage,
                                                   const std::optional<Element>& wanted) {
    std::erase_if(fragments, [&](const FragmentExplanation& fragment) {
        return wanted && fragment.triangle != *wanted;
    });
    const auto best =
        std::ranges::max_element(fragments, {}, [&](const FragmentExplanation& fragment) {
            const bool shows = is_seen(fragment.fate);
            return std::pair(
                shows, shows && std::ranges::count(fragment.steps, stage.report, &Step::name) > 0);
        });
    return best == fragments.end() ? std::nullopt : std::optional(*best);
}

/// What to replay, and what to say if the stage does not run.
struct DebugSubject {
    std::optional<std::int32_t> id;
    std::optional<glm::ivec2> pixel;
    std::string story = "no triangle covers it";
    bool shows = true;
};

DebugSubject choose_subject(Explainer& explainer, inspect::Replay& replay,
                            const ReplayRequest& request, const DebugStage& stage) {
    DebugSubject subject;
    const auto adopt = [&](const auto& told) {
        subject.id = inspect::id_of_triangle(replay, told.triangle);
        subject.shows = is_seen(told.fate);
        subject.story = fmt::format("{} is {}. {}", element_label(told.node, told.triangle),
                                    name_of(told.fate), told.cause);
    };
    std::optional<glm::ivec2> pixel = request.pixel;
    std::optional<Element> triangle;
    if (request.triangle) {
        const TriangleExplanation told = explainer.triangle(*request.triangle);
        adopt(told);
        triangle = told.triangle;
        pixel = pixel ? pixel : told.pixel;
    }
    if (!pixel) {
        return subject;
    }
    // A small triangle may cover only one of a supersampled pixel's parts.
    const glm::ivec2 middle = replay.middle_of(*pixel);
    const int side = replay.settings.supersample;
    subject.pixel = middle;
    for (int part = 0; subject.id && part < side * side; ++part) {
        const glm::ivec2 at = *pixel * side + glm::ivec2(part % side, part / side);
        if (std::ranges::binary_search(replay.triangles_over(at, true), *subject.id)) {
            subject.pixel = at;
        }
    }
    const auto fragments =
        explain_fragments(replay, inspect::ReplayedPixel(replay, *subject.pixel));
    if (const auto fragment = choose_fragment(fragments, stage, triangle)) {
        adopt(*fragment);
    } else if (triangle) {
        throw Error(fmt::format("that triangle does not cover pixel {},{}", pixel->x, pixel->y));
    }
    return subject;
}

}  // namespace

std::filesystem::path debugger_script() { return module_folder() / "bitsal_gdb.py"; }

void Explainer::replay(const ReplayRequest& request) {
    if (!request.pixel && !request.triangle) {
        throw Error("a replay needs a pixel or a triangle");
    }
    Replay& replay = *replay_;
    const DebugStage& stage = debug_stage_named(request.stage);
    const DebugSubject subject = choose_subject(*this, replay, request, stage);

    std::vector<std::int32_t> ids;
    if (subject.pixel) {
        ids = replay.triangles_over(*subject.pixel, true);
    }
    int chosen = inspect::Event::background;
    if (subject.id) {
        if (!std::ranges::binary_search(ids, *subject.id)) {
            ids.insert(std::ranges::lower_bound(ids, *subject.id), *subject.id);
        }
        chosen = static_cast<int>(std::ranges::lower_bound(ids, *subject.id) - ids.begin());
    }
    inspect::Excerpt excerpt(replay.state, ids, "step");

    const auto is_chosen = [&](int about) { return about == chosen || about < 0; };
    inspect::Recorder recorder;
    inspect::Recorder shared_ray;
    recorder.on_turn = [&](int about) {
        bitsal_replay_stage = is_chosen(about) ? stage.name : nullptr;
    };
    if (subject.id) {
        const pipeline::DrawList& list = replay.state.draws.list;
        const pipeline::Draw& draw = list.draw_of(*subject.id);
        recorder.turn_to(chosen);
        replay.run_vertex_shaders(
            list.index_of(*subject.id),
            draw.geometry->corners[std::size_t{3} * (*subject.id - draw.first_id)], recorder);
    }
    if (subject.pixel) {
        replay.run_pixel(excerpt, *subject.pixel, recorder);
        // The shared ray's own pixel may have other triangles, which are not to be stopped in.
        bitsal_replay_stage = nullptr;
        shared_ray.on_turn = [&](int) { bitsal_replay_stage = "god-rays"; };
        replay.run_shared_ray(recorder, shared_ray);
    } else {
        replay.run_geometry(excerpt, recorder);
    }
    bitsal_replay_stage = nullptr;

    const bool ran =
        std::ranges::any_of(recorder.events,
                            [&](const inspect::Event& event) {
                                return is_chosen(event.about) && event.name.ends_with(stage.report);
                            }) ||
        (stage.report == "march_step" && !shared_ray.named(stage.report).empty());
    if (!ran) {
        throw Error(fmt::format("the {} stage does not run there: {}", stage.name,
                                subject.shows && !stage.needs.empty()
                                    ? fmt::format("it needs {}", stage.needs)
                                    : subject.story));
    }
}

}  // namespace bitsal
