#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitsal::cli {

/// What the user gave one command. Options go by their long names, such as "--output".
struct Arguments {
    struct Given {
        std::string name;
        std::string value;
    };
    std::vector<Given> given;            ///< In the order that they were typed.
    std::vector<std::string> passed_on;  ///< See `Command::passes_on`.

    bool has(std::string_view name) const { return last(name).has_value(); }

    /// Of a repeated option, the last counts, so that a script can override its own defaults.
    std::optional<std::string> last(std::string_view name) const;
    std::vector<std::string> all(std::string_view name) const;

    /// A decimal whole number from `min` to `max`. Throws `Error` for anything else.
    std::optional<int> integer(std::string_view name, int min, int max) const;
};

}  // namespace bitsal::cli
