// KHR_draco_mesh_compression packs a primitive's indices and attributes into one stream.
#pragma once

#include "io/gltf/primitive.h"

namespace bitsal::io::gltf {

/// The primitive's extension object, which is absent if it is not compressed.
inline Json draco_extension(const Primitive& primitive) {
    return primitive.json["extensions"]["KHR_draco_mesh_compression"];
}

/// The decoder takes memory by the counts in the stream, whatever the accessors say. This reads
/// them from the stream's start into `primitive`, and claims what the decoder needs.
void measure_draco(Asset& asset, Buffers& buffers, ByteReader& reader, Primitive& primitive);

/// The primitive with its accessors' data decoded.
Primitive decode_draco(ByteReader& reader, Primitive primitive);

}  // namespace bitsal::io::gltf
