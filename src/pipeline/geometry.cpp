// The first half of the pipeline, in order: from a draw's meshlets to binned triangles.
#include "pipeline/geometry.h"

#include "pipeline/clip.h"
#include "pipeline/cull_meshlets.h"
#include "pipeline/widen.h"

namespace bitsal::pipeline {
namespace {

class GeometryStages {
public:
    GeometryStages(const View& view, const Viewport& viewport, const Draw& draw, Bins& bins)
        : view_(view),
          viewport_(viewport),
          draw_(draw),
          meshlets_(draw.geometry->meshlets),
          bins_(bins),
          clip_from_local_(to_floats(view.clip_from_world * draw.world_from_local)),
          topology_(draw.geometry->topology),
          cull_(view.cull_of(draw)),
          route_(view.route_of(draw)) {}

    /// `first` and `end` count within the draw.
    void draw_meshlets(int first, int end) {
        const LocalView local = local_view(view_, draw_, clip_from_local_, width());
        for (; first < end; first += lane_count) {
            const Mask in_sight =
                meshlets_in_sight(meshlets_.bounds + first, local) || view_.fates != nullptr;
            for (unsigned lanes = simd::lane_bits(in_sight && first_lanes(end - first)); lanes != 0;
                 lanes &= lanes - 1) {
                const Meshlet& meshlet = meshlets_.list[first + std::countr_zero(lanes)];
                transform_vertices(meshlet);
                assemble_triangles(meshlet);
            }
        }
    }

private:
    BITSAL_HOT_LOOP void transform_vertices(const Meshlet& meshlet) {
        for (int first = 0; first < meshlet.vertex_count; first += lane_count) {
            const int at = meshlet.first_vertex + first;
            const auto& [x, y, z] = meshlets_.position;
            const Vec3 position(simd::load(x + at), simd::load(y + at), simd::load(z + at));
            vertices_.store(first, transform_vertex(position, clip_from_local_, viewport_));
        }
        bins_.counts.vertices += meshlet.vertex_count;
    }

    BITSAL_HOT_LOOP void assemble_triangles(const Meshlet& meshlet) {
        // A wide line can show although both its ends are beside the picture.
        const int rejecting =
            outside::near | outside::far | (topology_ == Topology::triangles ? outside::sides : 0);
        for (int first = 0; first < meshlet.triangle_count; first += lane_count) {
            const int at = meshlet.first_triangle + first;
            const Int corners = simd::load(meshlets_.corners + at);
            const ScreenTriangle triangle{
                vertices_.screen(corners & 255), vertices_.screen((corners >> 8) & 255),
                vertices_.screen((corners >> 16) & 255),
                simd::load(meshlets_.triangle_numbers + at) + draw_.first_id};

            const Mask in_use = first_lanes(meshlet.triangle_count - first);
            const ClipVerdict verdict = classify_triangle(triangle, rejecting);
            bins_.counts.outside += count_lanes(in_use && verdict.rejected);
            const Mask accepted = in_use && !verdict.rejected && !verdict.needs_clipping;
            const Mask second_half = corners >= Meshlets::second_half;
            if (const unsigned crossing = simd::lane_bits(in_use && verdict.needs_clipping);
                crossing != 0) {
                clip_and_submit(triangle, second_half, simd::lane_bits(accepted), crossing, at);
            } else {
                submit(triangle, second_half, accepted);
            }
        }
        bins_.counts.triangles += meshlet.triangle_count;
    }

    void submit(ScreenTriangle triangle, Mask second_half, Mask in_use) {
        if (!simd::any(in_use)) {
            return;
        }
        if (topology_ != Topology::triangles) {
            triangle = widen(triangle.a, triangle.b, triangle.id, second_half, width(), topology_);
        }
        const CullVerdict verdict = cull_triangle(triangle, cull_, draw_.mirrored, view_);
        bins_.counts.facing_away += count_lanes(in_use && verdict.facing_away);
        const Mask kept = in_use && !verdict.facing_away && !verdict.between_samples;
        if (view_.fates != nullptr) {
            note_fates(triangle.id, in_use, verdict.facing_away, kept);
        }
        if (simd::any(kept)) {
            bins_.add(triangle, kept, route_);
        }
    }

    /// A clipped triangle's fan takes its place among the others, since blending needs the order.
    [[gnu::noinline]] void clip_and_submit(ScreenTriangle triangle, Mask second_half,
                                           unsigned accepted, unsigned crossing,
                                           int first_triangle) {
        bins_.counts.clipped += std::popcount(crossing);
        for (; crossing != 0; crossing &= crossing - 1) {
            const int lane = std::countr_zero(crossing);
            const unsigned before = accepted & ((1U << lane) - 1);
            submit(triangle, second_half, simd::mask_from_bits(before));
            accepted &= ~before;
            clip_one(meshlets_.corners[first_triangle + lane],
                     meshlets_.triangle_numbers[first_triangle + lane] + draw_.first_id);
        }
        submit(triangle, second_half, simd::mask_from_bits(accepted));
    }

    void clip_one(std::int32_t corners, std::int32_t id) {
        if (view_.fates != nullptr) {
            view_.fates[id] |= fate::clipped;
        }
        glm::dvec4 a = vertices_.clip(corners & 255);
        glm::dvec4 b = vertices_.clip((corners >> 8) & 255);
        if (topology_ != Topology::triangles) {
            if (clip_line(a, b, clip_planes(viewport_))) {
                submit_fan({{a, b, b}, 3}, id, corners >= Meshlets::second_half);
            }
            return;
        }
        const glm::dvec4 c = vertices_.clip((corners >> 16) & 255);
        submit_fan(clip_triangle(a, b, c, clip_planes(viewport_)), id, false);
    }

    void submit_fan(const Polygon& polygon, std::int32_t id, bool second_half) {
        glm::vec4 rounded[Polygon::capacity];
        std::copy_n(polygon.corners, polygon.count, rounded);
        const auto corner = [&](Int index) {
            return to_screen(Vec4(simd::gather_rows<4>(rounded, min(index, polygon.count - 1))),
                             viewport_);
        };
        for (int first = 0; first < polygon.count - 2; first += lane_count) {
            const Int blade = simd::lane_index() + first;
            submit({corner(0), corner(blade + 1), corner(blade + 2), id}, second_half,
                   first_lanes(polygon.count - 2 - first));
        }
    }

    [[gnu::noinline]] void note_fates(Int id, Mask in_use, Mask facing_away, Mask kept) const {
        const Spilled<std::int32_t> ids = spill(id);
        const Spilled<std::int32_t> fates = spill(select(
            kept, fate::binned, select(facing_away, fate::facing_away, fate::between_samples)));
        for (unsigned lanes = simd::lane_bits(in_use); lanes != 0; lanes &= lanes - 1) {
            view_.fates[ids.of[std::countr_zero(lanes)]] |= fates.of[std::countr_zero(lanes)];
        }
    }

    /// Of a line or point, in pixels.
    float width() const {
        if (topology_ == Topology::triangles) {
            return 0;
        }
        return std::min(
            topology_ == Topology::lines ? draw_.pass->line_width : draw_.pass->point_size,
            max_line_width);
    }

    const View& view_;
    const Viewport viewport_;
    const Draw& draw_;
    const Meshlets& meshlets_;
    Bins& bins_;
    const Matrix clip_from_local_;
    const Topology topology_;
    const Cull cull_;
    const Route route_;
    VertexCache vertices_;
};

}  // namespace

void run_geometry(const View& view, int first, int end, Bins& bins) {
    trace_to(view.tracer);
    const Viewport viewport(view);
    const std::vector<Draw>& draws = view.draws->draws;
    for (auto draw = std::ranges::upper_bound(draws, first, {}, &Draw::first_meshlet) - 1;
         draw != draws.end() && draw->first_meshlet < end; ++draw) {
        if (!view.is_shadow || draw->pass->shadow_cull) {
            const int count = static_cast<int>(draw->geometry->meshlets.list.size());
            GeometryStages(view, viewport, *draw, bins)
                .draw_meshlets(std::max(first - draw->first_meshlet, 0),
                               std::min(end - draw->first_meshlet, count));
        }
    }
    bins.flush();
}

}  // namespace bitsal::pipeline
