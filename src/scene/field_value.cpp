// What each type of field accepts, and what it says about everything else.
#include <bitsal/error.h>
#include <bitsal/fields.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include "scene/nearest_name.h"

namespace bitsal {
namespace {

using Numbers = std::vector<double>;

std::string expected_form(const FieldInfo& field) {
    switch (field.type) {
        case FieldType::boolean:
            return "true or false";
        case FieldType::integer:
            return field.choices.empty() ? "a whole number"
                                         : fmt::format("{}", fmt::join(field.choices, " or "));
        case FieldType::number:
            return "a number";
        case FieldType::choice:
            return fmt::format("one of {}", fmt::join(field.choices, ", "));
        case FieldType::vector2:
            return "two numbers";
        case FieldType::vector:
            return "three numbers x, y, z";
        case FieldType::direction:
            return "a direction: three numbers x, y, z, not all zero";
        case FieldType::color:
            return "a color: \"#rrggbb\", linear r, g, b, or one number";
        case FieldType::rgba:
            return R"(a color: "#rrggbb", "#rrggbbaa", or linear r, g, b and perhaps alpha)";
        case FieldType::size:
            return "a width and a height in pixels, such as 640x480";
        case FieldType::box:
            return "a box: x, y, z of its low corner, then of its high corner";
        case FieldType::intrinsics:
            return "four numbers fx, fy, cx, cy, the first two above 0";
        case FieldType::pose:
            return "a 3 x 4 or 4 x 4 matrix, row by row, that only rotates and translates";
        case FieldType::background:
            return R"("transparent", "#rrggbb", or three whole numbers from 0 to 255)";
        default:
            return "text";
    }
}

[[noreturn]] void refuse_form(const FieldInfo& field, const FieldValue& value) {
    const std::string text = value_text(field, value);
    const bool quoted = std::holds_alternative<std::string>(value) || text.empty();
    throw Error(fmt::format("must be {0}, not {2}{1:.80}{2}", expected_form(field), text,
                            quoted ? "\"" : ""));
}

void check_range(const Range& range, double number) {
    if (!std::isfinite(number)) {
        throw Error(fmt::format("must be finite, not {}", number));
    }
    if (range.open ? number <= range.min : number < range.min) {
        throw Error(fmt::format("must be {} {:g}, not {}", range.open ? "above" : "at least",
                                range.min, number));
    }
    if (range.open ? number >= range.max : number > range.max) {
        throw Error(fmt::format("must be {} {:g}, not {}", range.open ? "below" : "at most",
                                range.max, number));
    }
}

std::optional<double> parse_decimal(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc() || end != text.data() + text.size()) {
        return std::nullopt;
    }
    return number;
}

/// Empty unless every part is a number.
Numbers parse_decimals(std::string_view text, std::string_view separators) {
    Numbers numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        const std::optional<double> number = parse_decimal(text.substr(start, end - start));
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
        start = end + 1;
    }
    return numbers;
}

/// The bytes of "#rrggbb" or "#rrggbbaa". Empty for any other text.
Numbers parse_hex_bytes(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) {
        return {};
    }
    Numbers bytes;
    for (std::size_t i = 1; i < text.size(); i += 2) {
        unsigned byte = 0;
        if (std::from_chars(&text[i], &text[i] + 2, byte, 16).ptr != &text[i] + 2) {
            return {};
        }
        bytes.push_back(byte);
    }
    return bytes;
}

Numbers numbers_in_text(FieldType type, std::string_view text) {
    if (type == FieldType::size) {
        return parse_decimals(text, "xX");
    }
    if (type == FieldType::background) {
        return parse_hex_bytes(text);
    }
    if (type != FieldType::color && type != FieldType::rgba) {
        return {};
    }
    Numbers color = parse_hex_bytes(text);
    for (std::size_t i = 0; i < color.size(); ++i) {
        color[i] = i < 3 ? linear_from_srgb(color[i] / 255) : color[i] / 255;
    }
    return color;
}

/// The numbers that a value stands for, with the short forms of colors written out.
Numbers numbers_in_value(FieldType type, const FieldValue& value) {
    Numbers numbers;
    if (const auto* text = std::get_if<std::string>(&value)) {
        numbers = numbers_in_text(type, *text);
    } else if (const auto* list = std::get_if<Numbers>(&value)) {
        numbers = *list;
    } else if (const auto* number = std::get_if<double>(&value)) {
        numbers.assign(type == FieldType::color || type == FieldType::rgba ? 3 : 1, *number);
    }
    if (type == FieldType::rgba && numbers.size() == 3) {
        numbers.push_back(1);
    }
    if (type == FieldType::pose && numbers.size() == 12) {
        numbers.insert(numbers.end(), {0, 0, 0, 1});
    }
    return numbers;
}

/// It allows for numbers that were rounded to two decimals.
bool is_rigid(const glm::dmat4& rows) {
    const glm::dmat3 rotation(rows);
    const glm::dmat3 error = rotation * glm::transpose(rotation) - glm::dmat3(1);
    return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 0.1 &&
           glm::determinant(rotation) > 0 && glm::distance(rows[3], glm::dvec4(0, 0, 0, 1)) < 1e-5;
}

bool numbers_fit(const FieldInfo& field, const Numbers& numbers) {
    const std::size_t count = numbers.size();
    const bool whole = std::ranges::all_of(numbers, [](double x) { return x == std::floor(x); });
    switch (field.type) {
        case FieldType::integer:
            return count == 1 && whole &&
                   (field.choices.empty() ||
                    std::ranges::count(field.choices, fmt::format("{}", numbers[0])) > 0);
        case FieldType::number:
            return count == 1;
        case FieldType::vector2:
            return count == 2;
        case FieldType::size:
            return count == 2 && whole;
        case FieldType::direction:
            return count == 3 && numbers != Numbers{0, 0, 0};
        case FieldType::background:
            return count == 3 && whole;
        case FieldType::intrinsics:
            return count == 4 && numbers[0] > 0 && numbers[1] > 0;
        case FieldType::pose:
            return count == 16 && is_rigid(glm::make_mat4(numbers.data()));
        case FieldType::rgba:
            return count == 4 && numbers[3] <= 1;
        case FieldType::box:
            return count == 6 && numbers[0] < numbers[3] && numbers[1] < numbers[4] &&
                   numbers[2] < numbers[5];
        default:
            return count == 3;
    }
}

bool holds_text(FieldType type) {
    return type == FieldType::text || type == FieldType::choice || type == FieldType::file ||
           type == FieldType::shader;
}

FieldValue checked_numbers(const FieldInfo& field, const FieldValue& value) {
    Numbers numbers = numbers_in_value(field.type, value);
    for (const double number : numbers) {
        check_range(field.range, number);
    }
    if (!numbers_fit(field, numbers)) {
        refuse_form(field, value);
    }
    return numbers.size() == 1 ? FieldValue(numbers[0]) : FieldValue(std::move(numbers));
}

std::string_view word_for_unset(const FieldInfo& field) {
    return field.type == FieldType::background ? "transparent" : "default";
}

}  // namespace

FieldValue checked_value(const FieldInfo& field, FieldValue value) {
    const auto* text = std::get_if<std::string>(&value);
    if (field.optional && (std::holds_alternative<std::monostate>(value) ||
                           (text != nullptr && *text == word_for_unset(field)))) {
        return {};
    }
    if (field.type == FieldType::boolean) {
        if (!std::holds_alternative<bool>(value)) {
            refuse_form(field, value);
        }
        return value;
    }
    if (!holds_text(field.type)) {
        return checked_numbers(field, value);
    }
    if (text == nullptr) {
        refuse_form(field, value);
    }
    if (field.type == FieldType::choice && std::ranges::count(field.choices, *text) == 0) {
        throw Error(fmt::format("cannot be '{:.80}'{}", *text, suggest_name(*text, field.choices)));
    }
    return value;
}

FieldValue parse_value(const FieldInfo& field, std::string_view text) {
    if (holds_text(field.type)) {
        return checked_value(field, std::string(text));
    }
    if (text == "true" || text == "false") {
        return checked_value(field, text == "true");
    }
    const Numbers numbers = parse_decimals(text, ",");
    if (numbers.empty()) {
        return checked_value(field, std::string(text));
    }
    return checked_value(field, numbers.size() == 1 ? FieldValue(numbers[0]) : FieldValue(numbers));
}

std::string value_text(const FieldInfo& field, const FieldValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return *text;
    }
    if (const auto* on = std::get_if<bool>(&value)) {
        return *on ? "true" : "false";
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return fmt::format("{}", *number);
    }
    if (const auto* numbers = std::get_if<Numbers>(&value)) {
        return fmt::format("{}", fmt::join(*numbers, field.type == FieldType::size ? "x" : ","));
    }
    return std::string(word_for_unset(field));
}

}  // namespace bitsal
