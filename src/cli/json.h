#pragma once

#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/terminal.h"

namespace bitsal::cli {

using Json = nlohmann::ordered_json;

template <int Size, class T>
Json json_of(const glm::vec<Size, T>& vector) {
    return std::vector<T>(&vector.x, &vector.x + Size);
}

/// The text is plain ASCII, and so safe on a terminal too. Invalid UTF-8 becomes U+FFFD.
inline std::string json_text(const Json& document) {
    return document.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

inline void print_json(const Json& document) { print(json_text(document)); }

}  // namespace bitsal::cli
