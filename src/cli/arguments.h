#pragma once

#include <bitsal/fields.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitsal::cli {

/// What the user gave one command. Options go by their long names, such as "--output".
struct Arguments {
    /// The values of each option that was given, in the order that they were typed.
    std::map<std::string, std::vector<std::string>, std::less<>> given;
    std::vector<std::string> passed_on;  ///< See `Command::passes_on`.

    bool has(std::string_view name) const { return given.contains(name); }

    /// Of a repeated option, the last counts, so that a script can override its own defaults.
    std::optional<std::string> last(std::string_view name) const;
    std::vector<std::string> all(std::string_view name) const;

    /// A decimal whole number from `min` to `max`. Throws `Error` for anything else.
    std::optional<int> integer(std::string_view name, int min, int max) const;
    std::optional<double> number(std::string_view name, const Range& range) const;

    /// Two whole numbers from `min` to `max` around a separator. `form`, such as "A:B", gives it.
    std::optional<std::pair<int, int>> integer_pair(std::string_view name, std::string_view form,
                                                    int min, int max) const;
};

/// `parse_value`, with messages that start with `name`.
FieldValue parse_option(std::string_view name, const FieldInfo& field, std::string_view text);

}  // namespace bitsal::cli
