#include "cli/arguments.h"

#include <bitsal/error.h>
#include <fmt/core.h>

namespace bitsal::cli {
namespace {

double parse_number(std::string_view name, std::string_view text, FieldType type,
                    const Range& range) {
    return std::get<double>(parse_option(name, {.type = type, .range = range}, text));
}

int parse_integer(std::string_view name, std::string_view text, double min, double max) {
    return static_cast<int>(parse_number(name, text, FieldType::integer, {min, max}));
}

}  // namespace

std::vector<std::string> Arguments::all(std::string_view name) const {
    return has(name) ? given.find(name)->second : std::vector<std::string>();
}

std::optional<std::string> Arguments::last(std::string_view name) const {
    return has(name) ? std::optional(given.find(name)->second.back()) : std::nullopt;
}

std::optional<int> Arguments::integer(std::string_view name, int min, int max) const {
    const std::optional<std::string> text = last(name);
    return text ? std::optional(parse_integer(name, *text, min, max)) : std::nullopt;
}

std::optional<double> Arguments::number(std::string_view name, const Range& range) const {
    const std::optional<std::string> text = last(name);
    return text ? std::optional(parse_number(name, *text, FieldType::number, range)) : std::nullopt;
}

std::optional<std::pair<int, int>> Arguments::integer_pair(std::string_view name,
                                                           std::string_view form, int min,
                                                           int max) const {
    const std::optional<std::string> text = last(name);
    if (!text) {
        return std::nullopt;
    }
    const std::size_t middle = text->find(form[1]);
    if (middle == std::string::npos) {
        throw Error(fmt::format("{} must have the form {}, not \"{}\"", name, form, *text));
    }
    return std::pair(parse_integer(fmt::format("{} {}: {}", name, form, form[0]),
                                   text->substr(0, middle), min, max),
                     parse_integer(fmt::format("{} {}: {}", name, form, form[2]),
                                   text->substr(middle + 1), min, max));
}

FieldValue parse_option(std::string_view name, const FieldInfo& field, std::string_view text) try {
    return parse_value(field, text);
} catch (const Error& error) {
    throw Error(fmt::format("{} {}", name, error.what()));
}

}  // namespace bitsal::cli
