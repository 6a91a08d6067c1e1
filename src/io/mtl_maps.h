// MTL keeps opacity, roughness, metalness and height in pictures of their own. These functions
// rework them, when they are decoded, into the maps that shaders read.
#pragma once

#include <bitsal/texture.h>

#include <optional>
#include <tuple>

namespace bitsal::io {

using SharedSource = std::shared_ptr<const TextureSource>;

/// A picture that holds one number a texel.
struct ScalarMap {
    SharedSource source;
    std::optional<int> channel;  ///< Default: alpha if the picture uses it, or else brightness.

    bool operator<(const ScalarMap& other) const {
        return std::tie(source, channel) < std::tie(other.source, other.channel);
    }
};

/// `base`, or white if it is null, with one channel replaced by `values`.
SharedSource with_channel(const SharedSource& base, int channel, const ScalarMap& values);

/// Whether an opacity map is mostly see-through, as glass is, and not mostly cut out, as leaves
/// are. It decodes the picture, so it may throw `Error`.
bool is_translucent(const ScalarMap& opacity);

/// Exporters call both normal maps and height maps "bump". The result is a normal map.
SharedSource normals_from_bump(const ScalarMap& bump);

}  // namespace bitsal::io
