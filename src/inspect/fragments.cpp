#include "inspect/fragments.h"

#include <fmt/core.h>

#include <algorithm>

#include "inspect/elements.h"
#include "inspect/steps.h"

namespace bitsal::inspect {
namespace {

/// What is left at one sample once everything is drawn. Triangles go by their place in the excerpt.
struct SampleHistory {
    std::optional<int> surface;       ///< The last opaque one to pass.
    std::vector<int> layers;          ///< Blended over it.
    std::optional<int> depth_writer;  ///< The last to write depth.
    double stored_depth = 0;
};

class FragmentTeller {
public:
    FragmentTeller(Replay& replay, const ReplayedPixel& replayed)
        : replay_(replay), replayed_(replayed), samples_(replay.state.view.samples) {
        for (const Event& event : replayed.recorder.events) {
            if (event.name == "raster" && event.flag("inside")) {
                depths_[event.about][event.integer("sample")] = event.number("depth");
            } else if ((event.name == "depth" || event.name == "blend") && event.flag("passes")) {
                write_sample(event.about, event.integer("sample"));
            }
        }
    }

    FragmentExplanation tell(std::int32_t id) {
        const Element triangle = triangle_of_id(replay_, id);
        const pipeline::Draw& draw = replay_.state.draws.list.draw_of(id);
        FragmentExplanation fragment{triangle, node_label(replay_.scene, triangle.node),
                                     draw.pass->surface.program->name};
        const auto found = std::ranges::lower_bound(replayed_.ids, id);
        if (found == replayed_.ids.end() || *found != id) {
            const Recorder alone = replay_alone(id);
            fragment.fate = Fate::back_facing;
            fragment.cause = why_culled(draw);
            fragment.depth = depth_in(shading_steps(replay_, alone, 0));
            fragment.steps = raster_steps(replay_, alone, 0);
            std::erase_if(fragment.steps, [](const Step& step) { return step.name != "coverage"; });
            return fragment;
        }

        const int about = static_cast<int>(found - replayed_.ids.begin());
        std::vector<Step> shading = shading_steps(replay_, replayed_.recorder, about);
        if (std::ranges::count(shading, "fragment", &Step::name) == 0) {
            shading = shading_steps(replay_, replay_alone(id), 0);
        }
        fragment.depth = depth_in(shading);
        judge(about, shading, fragment);
        for (const std::vector<Step>& steps : {raster_steps(replay_, replayed_.recorder, about),
                                               shading, blend_steps(replayed_.recorder, about)}) {
            fragment.steps.insert(fragment.steps.end(), steps.begin(), steps.end());
        }
        return fragment;
    }

private:
    const pipeline::PassState& pass_of(int about) const {
        return *replay_.state.draws.list.draw_of(replayed_.ids[about]).pass;
    }

    std::string label_of(int about) const {
        const Element triangle = triangle_of_id(replay_, replayed_.ids[about]);
        return element_label(node_label(replay_.scene, triangle.node), triangle);
    }

    static double depth_in(const std::vector<Step>& shading) {
        const auto varyings = std::ranges::find(shading, "varyings", &Step::name);
        return varyings == shading.end() ? 0 : (*varyings)["depth"].at(0);
    }

    void write_sample(int about, int index) {
        SampleHistory& sample = samples_[index];
        if (pass_of(about).blend == Blend::opaque) {
            sample.surface = about;
            sample.layers.clear();
        } else {
            sample.layers.push_back(about);
        }
        if (pass_of(about).depth_write) {
            sample.depth_writer = about;
            sample.stored_depth = depths_[about][index];
        }
    }

    /// The frame never shades what is hidden or culled. This does, for the record.
    Recorder replay_alone(std::int32_t id) {
        Recorder recorder;
        Excerpt excerpt(replay_.state, {{id}}, "step");
        excerpt.view.culls_faces = std::ranges::binary_search(replayed_.ids, id);
        excerpt.pass(0).depth_compare = DepthCompare::always;
        replay_.run_surfaces(excerpt, replayed_.pixel, recorder);
        return recorder;
    }

    void judge(int about, const std::vector<Step>& shading, FragmentExplanation& fragment) {
        const auto shown = std::ranges::count_if(samples_, [&](const SampleHistory& sample) {
            return sample.surface == about || std::ranges::count(sample.layers, about) > 0;
        });
        const std::string where = samples_.size() == 1
                                      ? "here"
                                      : fmt::format("at {} of {} samples", shown, samples_.size());
        const auto cut = std::ranges::find_if(shading, [](const Step& step) {
            return step.name != "watch" && step["exists"] == std::vector{0.0};
        });
        if (shown > 0 && pass_of(about).blend != Blend::opaque) {
            fragment.fate = Fate::blended;
            fragment.cause = fmt::format(
                "It passes the depth test {}, and is blended over what was drawn before.", where);
        } else if (shown > 0) {
            fragment.fate = Fate::visible;
            fragment.cause = fmt::format("It is the {} {}.",
                                         pass_of(about).draws_forward()
                                             ? "last opaque surface to pass the depth test"
                                             : "nearest opaque surface",
                                         where);
        } else if (cut != shading.end()) {
            fragment.fate = Fate::discarded;
            fragment.cause = cut->name == "alpha_test"
                                 ? fmt::format("Its alpha, {:.4g}, is below the cutoff of {:.4g}.",
                                               (*cut)["alpha"].at(0), (*cut)["cutoff"].at(0))
                                 : "Its shader's cutout function says that it does not exist here.";
        } else {
            fragment.fate = Fate::hidden;
            fragment.cause = why_hidden(about);
        }
    }

    std::string why_hidden(int about) {
        const auto [index, depth] = *depths_.at(about).begin();
        const SampleHistory& sample = samples_[index];
        const DepthCompare compare = pass_of(about).depth_compare;
        const bool nearer_wins =
            compare == DepthCompare::nearer || compare == DepthCompare::nearer_or_equal;
        if (sample.depth_writer && nearer_wins && sample.stored_depth > depth) {
            return fmt::format(
                "{} is nearer, by {:.4g}.", label_of(*sample.depth_writer),
                replay_.distance_of(depth) - replay_.distance_of(sample.stored_depth));
        }
        if (sample.surface && pass_of(*sample.surface).draws_forward() &&
            (*sample.surface > about || !pass_of(about).draws_forward())) {
            return fmt::format("{} is drawn over it later.", label_of(*sample.surface));
        }
        if (sample.depth_writer && compare == DepthCompare::nearer &&
            sample.stored_depth == depth) {
            return fmt::format("{} has the very same depth, and was drawn first.",
                               label_of(*sample.depth_writer));
        }
        return fmt::format(
            "It fails its pass's depth test against {}.",
            sample.depth_writer ? label_of(*sample.depth_writer) : "the empty depth buffer");
    }

    Replay& replay_;
    const ReplayedPixel& replayed_;
    std::vector<SampleHistory> samples_;
    std::map<int, std::map<int, double>> depths_;  ///< Of each triangle, at the samples it covers.
};

}  // namespace

ReplayedPixel::ReplayedPixel(Replay& replay, glm::ivec2 at)
    : pixel(at), ids(replay.triangles_over(at, true)) {
    Excerpt excerpt(replay.state, ids, "step");
    std::tie(encoded, bytes) = replay.run_pixel(excerpt, pixel, recorder);
}

std::vector<FragmentExplanation> explain_fragments(Replay& replay, const ReplayedPixel& replayed) {
    FragmentTeller teller(replay, replayed);
    std::vector<FragmentExplanation> fragments;
    for (const std::int32_t id : replay.triangles_over(replayed.pixel, false)) {
        // What one side of a two-sided pass culls, its other side draws.
        const SceneDraws& draws = replay.state.draws;
        if (!draws.source(draws.list.index_of(id)).pass->is_one_side ||
            std::ranges::binary_search(replayed.ids, id)) {
            fragments.push_back(teller.tell(id));
        }
    }
    std::ranges::stable_sort(fragments, {}, &FragmentExplanation::depth);
    return fragments;
}

std::string why_culled(const pipeline::Draw& draw) {
    const bool is_back = draw.pass->cull == Cull::back;
    return fmt::format("Its corners run {} on the screen{}, so it is a {}.",
                       is_back != draw.mirrored ? "clockwise" : "counter-clockwise",
                       draw.mirrored ? " and its transform mirrors" : "",
                       is_back ? "back face, and those are culled"
                               : "front face, which this pass culls as if it faced away");
}

}  // namespace bitsal::inspect
