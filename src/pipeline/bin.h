// Stage 5: binning. In: the triangles that survived. Out: for each tile of the picture, a list of
// those whose bounding box touches it. From here on tiles are independent, so threads share nothing
// and a tile's pixels stay in cache.
#pragma once

#include <memory>
#include <vector>

#include "pipeline/cull.h"

namespace bitsal::pipeline {

/// Triangles in memory, one array for each of their ten numbers.
template <int Capacity>
struct alignas(sizeof(Float)) TriangleArrays {
    static constexpr int field_count = 10;

    std::int32_t fields[field_count][Capacity];

    ScreenTriangle load(int first = 0) const {
        const auto field = [&](int index) { return simd::load(fields[index] + first); };
        const auto corner = [&](int index) {
            return ScreenVertex{field(index), field(index + 1),
                                simd::float_from_bits(field(index + 2)), 0};
        };
        return {corner(0), corner(3), corner(6), field(9)};
    }

    /// Calls `store(value, array)` for each field.
    void store_with(const ScreenTriangle& triangle, auto store) {
        const auto corner = [&](const ScreenVertex& vertex, int index) {
            store(vertex.x, fields[index]);
            store(vertex.y, fields[index + 1]);
            store(simd::bits_of(vertex.z), fields[index + 2]);
        };
        corner(triangle.a, 0);
        corner(triangle.b, 3);
        corner(triangle.c, 6);
        store(triangle.id, fields[9]);
    }

    void store(const ScreenTriangle& triangle) {
        store_with(triangle, [](Int value, std::int32_t* to) { simd::store(value, to); });
    }

    std::uint16_t rough_depth(int index) const {
        return std::clamp(fields[2][index] >> 14, 0, 0xffff);
    }
    std::int32_t id(int index) const { return fields[9][index]; }
};

using TriangleGroup = TriangleArrays<lane_count>;

/// Some lanes of a group, listed under a tile.
struct BinEntry {
    const TriangleGroup* group;
    std::uint16_t lanes;
    std::uint16_t rough_depth;  ///< The first bits of one corner's.
};

/// What one worker has binned for one view.
class alignas(64) Bins {
public:
    void clear(const View& view) {
        view_ = &view;
        lists_.resize(static_cast<std::size_t>(view.tile_count()) * route_count);
        for (std::vector<BinEntry>& list : lists_) {
            list.clear();
        }
        group_count_ = 0;
        counts = {};
    }

    /// Culling leaves gaps in a register, so survivors wait here until they fill one.
    void add(const ScreenTriangle& triangle, Mask kept, Route route) {
        Waiting& waiting = waiting_[static_cast<int>(route)];
        const unsigned lanes = simd::lane_bits(kept);
        waiting.triangles.store_with(triangle,
                                     [lanes, at = waiting.count](Int value, std::int32_t* to) {
                                         simd::store_packed(value, lanes, to + at);
                                     });
        waiting.count += std::popcount(lanes);
        if (waiting.count >= lane_count) {
            bin_group(waiting.triangles.load(), all_lanes, route);
            waiting.triangles.store(waiting.triangles.load(lane_count));
            waiting.count -= lane_count;
        }
    }

    void flush() {
        for (int route = 0; route < route_count; ++route) {
            Waiting& waiting = waiting_[route];
            if (waiting.count > 0) {
                bin_group(waiting.triangles.load(), (1U << waiting.count) - 1,
                          static_cast<Route>(route));
                waiting.count = 0;
            }
        }
    }

    std::span<const BinEntry> entries(int tile, Route route) const {
        return lists_[list_index(tile, route)];
    }

    Counts counts;

private:
    struct Waiting {
        TriangleArrays<2 * lane_count> triangles{};
        int count = 0;
    };
    static constexpr int groups_per_chunk = 4096 / lane_count;

    static int list_index(int tile, Route route) {
        return tile * route_count + static_cast<int>(route);
    }

    /// Walks one triangle's tiles and lists every lane that touches each. Neighbors share tiles,
    /// so that settles most of the register at once.
    void bin_group(const ScreenTriangle& triangle, unsigned lanes, Route route) {
        TriangleGroup& group = new_group();
        group.store(triangle);
        counts.binned += std::popcount(lanes);

        const PixelBox pixels = pixel_box(triangle, *view_);
        const PixelBox tiles{pixels.left >> tile_bits, pixels.top >> tile_bits,
                             pixels.right >> tile_bits, pixels.bottom >> tile_bits};
        const Spilled<std::int32_t> sides[] = {spill(tiles.left), spill(tiles.top),
                                               spill(tiles.right), spill(tiles.bottom)};
        const int tiles_across = view_->tiles_across();

        for (unsigned done = 0; done != lanes;) {
            const int lane = std::countr_zero(lanes & ~done);
            const PixelRect walk{sides[0].of[lane], sides[1].of[lane], sides[2].of[lane],
                                 sides[3].of[lane]};
            for (int y = walk.top; y <= walk.bottom; ++y) {
                for (int x = walk.left; x <= walk.right; ++x) {
                    const unsigned touching =
                        lanes & simd::lane_bits(tiles.left <= x && x <= tiles.right &&
                                                tiles.top <= y && y <= tiles.bottom);
                    // A tile that a finished lane touches has been listed already.
                    if ((touching & done) == 0) {
                        lists_[list_index(y * tiles_across + x, route)].push_back(
                            {&group, static_cast<std::uint16_t>(touching),
                             group.rough_depth(lane)});
                    }
                }
            }
            done |= lanes & simd::lane_bits(tiles.left >= walk.left && tiles.right <= walk.right &&
                                            tiles.top >= walk.top && tiles.bottom <= walk.bottom);
        }
    }

    TriangleGroup& new_group() {
        const std::size_t index = group_count_++;
        if (index == chunks_.size() * groups_per_chunk) {
            chunks_.push_back(std::make_unique_for_overwrite<TriangleGroup[]>(groups_per_chunk));
        }
        return chunks_[index / groups_per_chunk][index % groups_per_chunk];
    }

    const View* view_ = nullptr;
    Waiting waiting_[route_count];
    std::vector<std::unique_ptr<TriangleGroup[]>> chunks_;
    std::size_t group_count_ = 0;
    std::vector<std::vector<BinEntry>> lists_;
};

}  // namespace bitsal::pipeline
