#pragma once

#include <bitsal/transform.h>

#include <cstdint>
#include <string>
#include <vector>

namespace bitsal {

/// A node's place in its scene: nodes are numbered from 0 in the order they were added.
using NodeId = std::uint32_t;

enum class Interpolation : std::uint8_t { step, linear, cubic };

/// Keyframes of a value of several components. Before the first and after the last it holds still.
struct Curve {
    Interpolation interpolation = Interpolation::linear;
    std::vector<double> times;  ///< Seconds, rising. Empty: the value is not animated.
    /// For each time, the components; for `cubic`, the in-tangent, the value and the out-tangent.
    std::vector<double> values;
};

/// What an animation does to one node.
struct Track {
    NodeId node = 0;
    Transform rest;  ///< Supplies whichever of the next three is not animated.
    Curve position;
    Curve rotation;  ///< Quaternions as x, y, z, w.
    Curve scale;
    Curve morph_weights;
};

struct Animation {
    std::string name;
    std::vector<Track> tracks;

    double duration() const;
};

}  // namespace bitsal
