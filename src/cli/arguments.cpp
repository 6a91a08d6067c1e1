#include "cli/arguments.h"

#include <bitsal/error.h>
#include <fmt/core.h>

#include <charconv>

namespace bitsal::cli {

std::vector<std::string> Arguments::all(std::string_view name) const {
    std::vector<std::string> values;
    for (const Given& argument : given) {
        if (argument.name == name) {
            values.push_back(argument.value);
        }
    }
    return values;
}

std::optional<std::string> Arguments::last(std::string_view name) const {
    const std::vector<std::string> values = all(name);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

std::optional<int> Arguments::integer(std::string_view name, int min, int max) const {
    const std::optional<std::string> text = last(name);
    if (!text) {
        return std::nullopt;
    }
    int number = 0;
    const char* const end = text->data() + text->size();
    const auto [stop, error] = std::from_chars(text->data(), end, number);
    if (error != std::errc() || stop != end || number < min || number > max) {
        throw Error(fmt::format("{} must be a whole number from {} to {}, not '{}'", name, min, max,
                                *text));
    }
    return number;
}

}  // namespace bitsal::cli
