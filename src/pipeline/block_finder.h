// Lists the blocks that a group's triangles may show in, so that the loop over them has no branches
// for the CPU to mispredict.
#pragma once

#include "pipeline/coarse_depth.h"
#include "pipeline/cull.h"

namespace bitsal::pipeline {

struct EdgeFunction {
    Int step_x, step_y, at_origin;

    Int at(Int x, Int y) const { return x * step_x + y * step_y + at_origin; }

    /// The function that gives, for an area's top left pixel, the greatest value in that area.
    EdgeFunction greatest_over(int width, int height) const {
        return {step_x, step_y,
                at_origin + max(step_x, 0) * (width - 1) + max(step_y, 0) * (height - 1)};
    }
};

/// Where the greatest value of any edge function is negative, the triangle misses the whole area.
struct Edges {
    EdgeFunction of[3];

    Edges greatest_over(int width, int height) const {
        return {of[0].greatest_over(width, height), of[1].greatest_over(width, height),
                of[2].greatest_over(width, height)};
    }
    Mask hold_at(Int x, Int y) const {
        return (of[0].at(x, y) | of[1].at(x, y) | of[2].at(x, y)) >= 0;
    }
};

struct DepthPlane {
    Float step_x, step_y, at_origin;

    Float at(Int x, Int y) const { return to_float(x) * step_x + to_float(y) * step_y + at_origin; }

    /// Rounding never reverses a slope, so no pixel of the area is nearer than this corner.
    Float nearest_in(Int left, Int top, Int width, Int height) const {
        return at(left + select(step_x > 0.0f, width - 1, 0),
                  top + select(step_y > 0.0f, height - 1, 0));
    }
};

/// Each at the sample of a pixel where it is greatest.
struct TriangleBounds {
    Edges edges;
    DepthPlane depth;
    PixelBox box;  ///< In the tile's pixels.
};

/// Blocks, or squares by their first block, each with the lane of its triangle.
class FoundList {
public:
    using Room = std::int32_t[tile_pixels + lane_count];

    explicit FoundList(Room& room) : first_(room), end_(room) {}

    int count() const { return static_cast<int>(end_ - first_); }

    void add(Int triangle, Int x, Int y, Mask wanted) {
        const unsigned lanes = simd::lane_bits(wanted);
        simd::store_packed(triangle << 16 | Block::offset_of(x, y), lanes, end_);
        end_ += std::popcount(lanes);
    }

    /// Calls `visit(lane of the triangle, block)`.
    void for_each(auto visit) const {
        for (const std::uint32_t found : std::span(first_, end_)) {
            visit(std::size_t{found >> 16}, Block{static_cast<std::uint16_t>(found)});
        }
    }

private:
    std::int32_t* first_;
    std::int32_t* end_;
};

/// Small triangles: each lane walks its own bounding box.
inline void walk_side_by_side(const TriangleBounds& bounds, Mask walking, FoundList& blocks) {
    const Edges edges = bounds.edges.greatest_over(block_width, block_height);
    const PixelBox& box = bounds.box;
    Int x = box.left;
    Int y = box.top;
    while (simd::any(walking)) {
        blocks.add(simd::lane_index(), x, y, walking && edges.hold_at(x, y));
        const Mask row_ends = x + block_width > box.right;
        x = select(row_ends, box.left, x + block_width);
        y = select(row_ends, y + block_height, y);
        walking = walking && y <= box.bottom;
    }
}

/// Large triangles, one by one: the lanes are a row of squares.
inline void find_squares(const TriangleBounds& group, Mask triangles, const CoarseDepth& coarse,
                         FoundList& squares) {
    const LaneByLane<TriangleBounds> each(
        {group.edges.greatest_over(square_size, square_size), group.depth, group.box});
    for (unsigned lanes = simd::lane_bits(triangles); lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        const TriangleBounds bounds = each.spread(lane);
        const auto& [left, top, right, bottom] = bounds.box;
        for (int first = simd::first_lane(left) & -square_size; first <= simd::first_lane(right);
             first += lane_count * square_size) {
            const Int x = simd::lane_index() * square_size + first;
            for (int y = simd::first_lane(top) & -square_size; y <= simd::first_lane(bottom);
                 y += square_size) {
                const Float nearest = bounds.depth.nearest_in(x, y, square_size, square_size);
                squares.add(
                    lane, x, y,
                    x <= right && bounds.edges.hold_at(x, y) && nearest >= coarse.of_row(first, y));
            }
        }
    }
}

/// Then the lanes are the blocks of one square.
inline void split_squares(const TriangleBounds& group, const FoundList& squares,
                          FoundList& blocks) {
    const LaneByLane<TriangleBounds> each(
        {group.edges.greatest_over(block_width, block_height), group.depth, group.box});
    const Int within_x = (simd::lane_index() & (block_height - 1)) * block_width;
    const Int within_y = simd::lane_index() & -block_height;
    squares.for_each([&](std::size_t lane, Block first) {
        const auto [edges, depth, box] = each.spread(lane);
        const Int x = within_x + first.left();
        const Int y = within_y + first.top();
        const Mask outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
        blocks.add(static_cast<int>(lane), x, y, !outside && edges.hold_at(x, y));
    });
}

/// Unless `in_order`, the triangles' blocks are interleaved.
inline void find_blocks(TriangleBounds bounds, Mask triangles, const CoarseDepth& coarse,
                        bool in_order, FoundList& blocks) {
    PixelBox& box = bounds.box;
    const Float nearest = bounds.depth.nearest_in(box.left, box.top, box.right - box.left + 1,
                                                  box.bottom - box.top + 1);
    // A long diagonal triangle misses most tiles of its bounding box.
    triangles = triangles && bounds.edges.greatest_over(tile_size, tile_size).hold_at(0, 0) &&
                nearest >= coarse.of_whole_tile();
    box.left = box.left & -block_width;
    box.top = box.top & -block_height;
    const Int area = (box.right - box.left + block_width) * (box.bottom - box.top + block_height);
    constexpr int few_blocks = 12;
    const Mask small = triangles && area <= few_blocks * lane_count && !in_order;
    walk_side_by_side(bounds, small, blocks);
    if (simd::any(triangles && !small)) {
        FoundList::Room room;
        FoundList squares(room);
        find_squares(bounds, triangles && !small, coarse, squares);
        split_squares(bounds, squares, blocks);
    }
}

}  // namespace bitsal::pipeline
