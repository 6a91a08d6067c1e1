#pragma once

#include "io/gltf/asset.h"

namespace bitsal::io::gltf {

/// Fails on another version of glTF, or a required extension that is not supported. Warns of
/// optional ones.
void check_version_and_extensions(Asset& asset);

/// Warns unless the picture is right without the extension's help, or the reader supports it.
void warn_if_unsupported(Asset& asset, std::string_view extension);

}  // namespace bitsal::io::gltf
