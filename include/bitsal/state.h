// The fixed-function switches of the pipeline, shared by the scene API and the stages.
#pragma once

#include <cstdint>

namespace bitsal {

enum class Topology : std::uint8_t { triangles, lines, points };

enum class Cull : std::uint8_t { none, back, front };

/// With source color s and alpha a over destination d: `alpha` is s a + d (1 - a), `additive` is
/// s a + d, and `multiply` is d mix(1, s, a).
enum class Blend : std::uint8_t { opaque, alpha, additive, multiply };

/// When a fragment passes the depth test, in terms of its distance from the eye.
enum class DepthCompare : std::uint8_t {
    nearer,
    nearer_or_equal,
    equal,
    farther,
    farther_or_equal,
    always
};

enum class Filter : std::uint8_t { nearest, linear };
enum class MipFilter : std::uint8_t { none, nearest, linear };
enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// The default is trilinear and repeating.
struct Sampler {
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    MipFilter mip = MipFilter::linear;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
};

enum class LightType : std::uint8_t { directional, point, spot };

enum class Tonemap : std::uint8_t { none, neutral, aces };

enum class FogMode : std::uint8_t { none, linear, exponential, exponential_squared };

}  // namespace bitsal
