#include "io/gltf/extensions.h"

#include <algorithm>
#include <array>

namespace bitsal::io::gltf {
namespace {

constexpr auto supported_extensions = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp",
     "KHR_draco_mesh_compression", "KHR_lights_punctual", "KHR_materials_emissive_strength",
     "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform"});

/// Metadata, and alternatives to data that the file also holds in a plain form.
constexpr auto invisible_extensions = std::to_array<std::string_view>(
    {"EXT_instance_features", "EXT_mesh_features", "EXT_structural_metadata", "EXT_texture_avif",
     "KHR_materials_variants", "KHR_meshopt_compression", "KHR_texture_basisu", "KHR_xmp",
     "KHR_xmp_json_ld", "MSFT_lod", "MSFT_texture_dds"});

bool is_among(std::span<const std::string_view> names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

}  // namespace

void warn_if_unsupported(Asset& asset, std::string_view extension) {
    if (!is_among(supported_extensions, extension) && !is_among(invisible_extensions, extension)) {
        asset.warn("the extension " + in_quotes(extension) +
                   " is not supported; the picture lacks its effect");
    }
}

void check_version_and_extensions(Asset& asset) {
    const Json version = asset.root["asset"]["version"];
    const Json least = asset.root["asset"]["minVersion"];
    if (!version.text().starts_with("2.") || least.text("2.0") != "2.0") {
        const Json& needed = version.text().starts_with("2.") ? least : version;
        needed.fail("glTF version " + in_quotes(needed.text()) + " is not supported, only 2.0");
    }
    std::string lacking;
    for (const Json& extension : asset.root["extensionsRequired"].elements()) {
        if (!is_among(supported_extensions, extension.text())) {
            lacking += (lacking.empty() ? "" : ", ") + in_quotes(extension.text());
        }
    }
    if (!lacking.empty()) {
        asset.root["extensionsRequired"].fail("not supported: " + lacking);
    }
    for (const Json& extension : asset.root["extensionsUsed"].elements()) {
        warn_if_unsupported(asset, extension.text());
    }
}

}  // namespace bitsal::io::gltf
