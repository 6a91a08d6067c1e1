#pragma once

#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/terminal.h"

namespace bitsal::cli {

using Json = nlohmann::ordered_json;

inline Option json_option() { return {"--json", "", "Print one JSON document on standard output"}; }

inline Json json_of(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }

/// The text is plain ASCII, and so safe on a terminal too. Invalid UTF-8 becomes U+FFFD.
inline void print_json(const Json& document) {
    print(document.dump(2, ' ', true, Json::error_handler_t::replace) + "\n");
}

}  // namespace bitsal::cli
