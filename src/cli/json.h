#pragma once

#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/terminal.h"

namespace bitsal::cli {

using Json = nlohmann::ordered_json;

inline Json json_of(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }

/// The text is plain ASCII, and so safe on a terminal too. Invalid UTF-8 becomes U+FFFD.
inline std::string json_text(const Json& document) {
    return document.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

inline void print_json(const Json& document) { print(json_text(document)); }

}  // namespace bitsal::cli
