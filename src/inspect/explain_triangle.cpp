// A triangle's fate. The one-lane geometry stages say whether it reaches the rasterizer. If it
// does, the wide build finds its samples, and replays of some of their pixels give the verdict.
#include <fmt/core.h>

#include <algorithm>

#include "inspect/fragments.h"
#include "inspect/positions.h"

namespace bitsal {
namespace {

/// Whether some line separates a convex polygon from the picture: one along an axis, or an edge.
bool misses_picture(const std::vector<glm::dvec4>& polygon) {
    std::vector<glm::dvec2> ndc;
    ndc.reserve(polygon.size());
    for (const glm::dvec4& corner : polygon) {
        ndc.emplace_back(corner / corner.w);
    }
    std::vector<glm::dvec2> normals{{1, 0}, {0, 1}};
    for (std::size_t index = 0; index < ndc.size(); ++index) {
        const glm::dvec2 edge = ndc[(index + 1) % ndc.size()] - ndc[index];
        normals.emplace_back(-edge.y, edge.x);
    }
    return std::ranges::any_of(normals, [&](const glm::dvec2& normal) {
        const double reach = std::abs(normal.x) + std::abs(normal.y);
        return std::ranges::all_of(ndc,
                                   [&](glm::dvec2 p) { return glm::dot(p, normal) > reach; }) ||
               std::ranges::all_of(ndc, [&](glm::dvec2 p) { return glm::dot(p, normal) < -reach; });
    });
}

class TriangleTeller {
public:
    TriangleTeller(inspect::Replay& replay, std::int32_t id)
        : replay_(replay), state_(replay.state), id_(id), draw_(state_.draws.list.draw_of(id)) {}

    TriangleExplanation tell() {
        told_.triangle = inspect::triangle_of_id(replay_, id_);
        told_.node = inspect::node_label(replay_.scene, told_.triangle.node);
        inspect::Excerpt excerpt(state_, {{id_}}, "step");
        replay_.run_geometry(excerpt, recorder_);
        read_geometry();
        if (!dropped_by_geometry() && !awaits_its_turn()) {
            find_samples();
            judge_samples();
        }
        return told_;
    }

private:
    void read_geometry() {
        const int draw = state_.draws.list.index_of(id_);
        const std::vector<const inspect::Event*> corners = recorder_.named("vertex");
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::int32_t vertex =
                draw_.geometry->corners[std::size_t{3} * (id_ - draw_.first_id) + corner];
            told_.vertices[corner] = inspect::vertices_before(replay_, draw) + vertex;
            told_.corners[corner] = positions_of(replay_, {draw, vertex}, *corners.at(corner));
        }
        constexpr const char* planes[] = {"near",        "far",          "left guard",
                                          "right guard", "bottom guard", "top guard"};
        const double side = replay_.settings.supersample;
        for (const inspect::Event& event : recorder_.events) {
            if (event.name == "classify") {
                told_.clipped = event.flag("crosses") && !event.flag("rejected");
            } else if (event.name == "clip") {
                told_.clipping.push_back({planes[event.integer("plane")]});
            } else if (event.name == "clip_corner") {
                told_.clipping.back().polygon.push_back(event.vector("clip"));
            } else if (event.name == "cull") {
                const double area = event.number("area") / (side * side);
                told_.area += is_triangle() ? area : std::abs(area);
            }
        }
    }

    bool is_triangle() const { return draw_.geometry->topology == Topology::triangles; }

    bool settle(Fate fate, std::string cause) {
        told_.fate = fate;
        told_.cause = std::move(cause);
        return true;
    }

    bool dropped_by_geometry() {
        const inspect::Event& verdict = *recorder_.named("classify").at(0);
        const std::vector<const inspect::Event*> pieces = recorder_.named("cull");
        const auto& [a, b, c] = told_.corners;
        if ((verdict.integer("outside_for_any") & pipeline::outside::numbers) != 0) {
            return settle(Fate::degenerate, "A corner's position is NaN or infinite.");
        }
        const bool kept = std::ranges::any_of(
            pieces, [](const inspect::Event* piece) { return piece->flag("kept"); });
        if (is_triangle() && !kept &&
            glm::cross(b.world - a.world, c.world - a.world) == glm::dvec3(0)) {
            return settle(Fate::degenerate, "Its corners lie on one line, so it has no area.");
        }
        if (verdict.flag("rejected")) {
            return settle(
                Fate::outside_frustum,
                fmt::format("All its corners are {}.",
                            inspect::side_of_frustum(verdict.integer("outside_for_all"))));
        }
        if (pieces.empty()) {
            return settle(Fate::outside_frustum, "Clipping leaves nothing of it.");
        }
        if (is_triangle() && is_beside_picture()) {
            return settle(Fate::outside_frustum,
                          "It passes beside a corner or side of the frustum.");
        }
        if (!kept && told_.area == 0) {
            return settle(Fate::no_coverage,
                          "It is edge-on or tiny: with its corners snapped to 1/256 of a pixel, it "
                          "has no area.");
        }
        return !kept && settle(Fate::back_facing, inspect::why_culled(draw_));
    }

    bool awaits_its_turn() {
        std::int64_t earlier = id_ - draw_.first_id;
        for (const pipeline::Draw& draw : state_.draws.list.draws) {
            earlier += draw.first_id < draw_.first_id ? draw.geometry->primitive_count : 0;
        }
        const std::optional<std::int64_t> drawn = replay_.settings.progress.triangles;
        return drawn && earlier >= *drawn &&
               settle(Fate::hidden, fmt::format("It is not drawn yet: {} triangles come before it, "
                                                "and the frame stops after {}.",
                                                earlier, *drawn));
    }

    bool is_beside_picture() const {
        const auto& [a, b, c] = told_.corners;
        return misses_picture(told_.clipping.empty() ? std::vector{a.clip, b.clip, c.clip}
                                                     : told_.clipping.back().polygon);
    }

    /// Draws it alone, without its cutouts and then with, and compares with the whole frame.
    void find_samples() {
        inspect::Excerpt whole(state_, {{id_}}, state_.options.simd);
        inspect::Excerpt cut_out(state_, {{id_}}, state_.options.simd);
        whole.pass(0) = {.surface = whole.pass(0).surface,
                         .cull = draw_.pass->cull,
                         .line_width = draw_.pass->line_width,
                         .point_size = draw_.pass->point_size};
        cut_out.pass(0).blend = Blend::opaque;
        cut_out.pass(0).depth_write = true;
        cut_out.pass(0).depth_compare = DepthCompare::nearer;
        constexpr int slot = Renderer::State::spare_slot;
        for (const auto& [view, offset] :
             {std::pair(&whole.view, 0), std::pair(&cut_out.view, 1)}) {
            state_.stages->begin_view(slot + offset, *view);
            state_.stages->run_geometry(slot + offset, 0, 1, 0);
        }
        for (int tile = 0; tile < state_.view.tile_count(); ++tile) {
            const auto covered = state_.stages->visible_samples(slot, tile);
            if (std::ranges::any_of(covered, [](const auto& sample) { return sample.id >= 0; })) {
                sort_samples(covered, state_.stages->visible_samples(slot + 1, tile),
                             state_.stages->visible_samples(Renderer::State::camera_slot, tile));
            }
        }
    }

    using Samples = std::vector<pipeline::VisibleSample>;

    void sort_samples(const Samples& covered, const Samples& existing, const Samples& in_frame) {
        for (std::size_t index = 0; index < covered.size(); ++index) {
            const pipeline::VisibleSample& own = covered[index];
            if (own.id < 0) {
                continue;
            }
            const bool exists = existing[index].id >= 0;
            const bool nearest = exists && !in_frame.empty() &&
                                 (draw_.pass->draws_forward() ? own.depth >= in_frame[index].depth
                                                              : in_frame[index].id == id_);
            ++told_.covered_samples;
            told_.nearest_samples += nearest ? 1 : 0;
            std::vector<glm::ivec2>& pixels = nearest ? nearest_ : exists ? behind_ : discarded_;
            if (pixels.empty() || pixels.back() != glm::ivec2(own.x, own.y)) {
                pixels.emplace_back(own.x, own.y);
            }
        }
    }

    void judge_samples() {
        if (told_.covered_samples == 0) {
            settle(Fate::no_coverage,
                   fmt::format("Its {:.4g} square pixels hold none of the picture's samples.",
                               std::abs(told_.area)));
            return;
        }
        // A pass that draws forward may cover the nearest surface, or show behind it. Only a
        // replay knows, so try pixels from all over the triangle, the middle one first.
        constexpr std::size_t most_tries = 32;
        for (const std::vector<glm::ivec2>* pixels : {&nearest_, &behind_, &discarded_}) {
            const bool may_show =
                pixels == &nearest_ || (pixels == &behind_ && draw_.pass->draws_forward());
            const std::size_t tries = std::min(pixels->size(), may_show ? most_tries : 1);
            for (std::size_t attempt = 0; attempt < tries; ++attempt) {
                if (shows_at((*pixels)[(pixels->size() / 2 + pixels->size() * attempt / tries) %
                                       pixels->size()])) {
                    return;
                }
            }
        }
    }

    /// The first pixel that it does not show at gives the cause, unless it shows at a later one.
    bool shows_at(glm::ivec2 at) {
        const std::vector<FragmentExplanation> fragments =
            explain_fragments(replay_, inspect::ReplayedPixel(replay_, at));
        const auto own =
            std::ranges::find(fragments, told_.triangle, &FragmentExplanation::triangle);
        if (own == fragments.end()) {
            return false;
        }
        const bool shows = is_seen(own->fate);
        if (shows || !told_.pixel) {
            const glm::ivec2 pixel = at / replay_.settings.supersample;
            told_.pixel = pixel;
            told_.fate = shows ? Fate::visible : own->fate;
            told_.cause =
                shows
                    ? fmt::format(
                          "It covers {} samples and shows in the picture, at pixel {},{} for one.",
                          told_.covered_samples, pixel.x, pixel.y)
                    : fmt::format("None of its {} samples shows; at pixel {},{}: {}",
                                  told_.covered_samples, pixel.x, pixel.y, own->cause);
        }
        return shows;
    }

    inspect::Replay& replay_;
    Renderer::State& state_;
    std::int32_t id_;
    const pipeline::Draw& draw_;
    inspect::Recorder recorder_;
    TriangleExplanation told_;
    std::vector<glm::ivec2> nearest_;
    std::vector<glm::ivec2> behind_;
    std::vector<glm::ivec2> discarded_;
};

}  // namespace

TriangleExplanation Explainer::triangle(const Element& element) {
    return TriangleTeller(*replay_, inspect::id_of_triangle(*replay_, element)).tell();
}

}  // namespace bitsal
