// Compiled shaders on disk, under names that are hashes of all that went into them. A file
// appears whole, by a rename, so any number of processes can share the folder without a lock.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bitsal {

/// Some of the user's files, and a hash of what they held.
struct SourceFiles {
    explicit SourceFiles(std::vector<std::filesystem::path> files = {});

    bool have_changed() const { return SourceFiles(paths).hash != hash; }

    std::vector<std::filesystem::path> paths;
    std::size_t hash = 0;
};

struct CachedShader {
    std::filesystem::path module;
    SourceFiles sources;  ///< The shader's file, then those that it includes.
};

/// Compiles `source`, an absolute path, unless the cache has it. Throws `Error`.
CachedShader cached_shader(const std::filesystem::path& source, const std::string& simd);

}  // namespace bitsal
