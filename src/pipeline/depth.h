// Stage 8: the depth test. In: a triangle's depth at the samples that it covers. Out: the nearest
// triangle so far at each, as its depth and its id.
//
// Depth is reversed: nearer is greater. Floats are densest near 0, which is then the far end, where
// perspective leaves the least to tell surfaces apart.
#pragma once

#include "pipeline/tile.h"

namespace bitsal::pipeline {

/// At equal depth the earlier triangle wins, so the result does not depend on the order of arrival.
inline Mask is_nearest(Float depth, Int id, Float stored_depth, Int stored_id) {
    return depth > stored_depth || (depth == stored_depth && id < stored_id);
}

inline Mask keep_nearest(const Tile& tile, Block block, int sample, Mask covered, Float depth,
                         Int id) {
    const Float stored_depth = simd::load(tile.depth_at(block, sample));
    const Int stored_id = simd::load(tile.ids_at(block, sample));
    const Mask passes = covered && is_nearest(depth, id, stored_depth, stored_id);
    report("depth", "sample", sample, "covered", covered, "depth", depth, "stored_depth",
           stored_depth, "passes", passes);
    simd::store(select(passes, depth, stored_depth), tile.depth_at(block, sample));
    simd::store(select(passes, id, stored_id), tile.ids_at(block, sample));
    return passes;
}

/// A shadow map has no use for ids.
inline void keep_nearest_depth(const Tile& tile, Block block, Mask covered, Float depth) {
    float* stored = tile.depth_at(block, 0);
    simd::store(max(select(covered, depth, farthest), simd::load(stored)), stored);
}

/// The test of a forward pass.
inline Mask compare_depth(DepthCompare compare, Float depth, Float stored_depth) {
    switch (compare) {
        case DepthCompare::nearer:
            return depth > stored_depth;
        case DepthCompare::nearer_or_equal:
            return depth >= stored_depth;
        case DepthCompare::equal:
            return depth == stored_depth;
        case DepthCompare::farther:
            return depth < stored_depth;
        case DepthCompare::farther_or_equal:
            return depth <= stored_depth;
        case DepthCompare::always:
            break;
    }
    return true;
}

/// Distance along the view axis, in scene units. See `Picture::distance_from_depth`.
inline Float view_distance(Float depth, const Float4& terms) {
    return select(depth > farthest, (terms.x * depth + terms.y) / (terms.z * depth + terms.w),
                  infinity);
}

}  // namespace bitsal::pipeline
