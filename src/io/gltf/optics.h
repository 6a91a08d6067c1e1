// Cameras, and the lights of KHR_lights_punctual.
#pragma once

#include "io/gltf/asset.h"

namespace bitsal::io::gltf {

Lens read_lens(const Json& camera);

/// `reference` is an index into the extension's "lights".
Light read_light(const Json& reference);

/// glTF's lights are in lux and candela, which run to thousands, and it stores no exposure. If
/// they would burn the scene out, this dims them all alike, as a camera's meter would.
void meter_lights(Asset& asset);

}  // namespace bitsal::io::gltf
