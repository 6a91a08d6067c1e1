// The statements of an MTL file, as they are written.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/files.h"

namespace bitsal::io {

struct MtlMap {
    std::string file;
    glm::vec2 scale{1.0f};
    glm::vec2 offset{0.0f};
    float bump_strength = 1;
    bool clamps = false;
    std::optional<int> channel;  ///< Where a map of one number is read: 0 for red to 3 for alpha.
};

/// Both tables go by lowercase keyword. A single number fills all three components.
struct MtlMaterial {
    std::string name;
    std::map<std::string, glm::vec3> values;
    std::map<std::string, MtlMap> maps;
};

struct MtlFile {
    std::vector<MtlMaterial> materials;
    std::vector<std::string> faults;  ///< The first few lines that could not be read, and why.
};

/// Throws `Error`, with the cause alone, if the file is not text.
MtlFile parse_mtl(FileStream& file);

}  // namespace bitsal::io
