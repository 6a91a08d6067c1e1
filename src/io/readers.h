// One reader a format. Each throws `Error` with a message that starts with the file's name.
#pragma once

#include <bitsal/load.h>

namespace bitsal::io {

/// Picks the reader by extension, in any letter case.
Document read_model(const std::filesystem::path& path, const LoadOptions& options);

Document read_gltf(const std::filesystem::path& path, const LoadOptions& options);
Document read_obj(const std::filesystem::path& path, const LoadOptions& options);
Document read_ply(const std::filesystem::path& path, const LoadOptions& options);
Document read_stl(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace bitsal::io
