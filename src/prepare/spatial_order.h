#pragma once

#include "pipeline/draws.h"
#include "support/buffer.h"
#include "support/parallel.h"

namespace bitsal {

struct PlacedPrimitive {
    std::uint32_t place;  ///< How far along the curve.
    std::int32_t number;
};

/// The primitives along a Morton curve through their centers: neighbors in the list are mostly
/// neighbors in space.
Buffer<PlacedPrimitive> spatial_order(const pipeline::Geometry& geometry, std::size_t vertex_count,
                                      Workers& workers);

}  // namespace bitsal
