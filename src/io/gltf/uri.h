#pragma once

#include "io/gltf/json.h"

namespace bitsal::io::gltf {

bool is_data_uri(const Json& uri);

/// The bytes that a data URI holds.
std::string decode_data_uri(const Json& uri);

/// The file name that a URI spells. A plus, or a percent sign that starts no escape, is itself.
std::string file_name_of(const Json& uri);

}  // namespace bitsal::io::gltf
