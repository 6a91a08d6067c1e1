#include "io/scene_file/value.h"

#include <bitsal/error.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

namespace bitsal::io::scene_file {
namespace {

/// Rows are flattened, so a box may be written as two corners.
bool collect_numbers(const Value& value, std::vector<double>& numbers) {
    if (const auto* number = std::get_if<double>(&value.scalar)) {
        numbers.push_back(*number);
        return true;
    }
    return value.kind == Value::Kind::array &&
           std::ranges::all_of(value.items,
                               [&](const Value& item) { return collect_numbers(item, numbers); });
}

FieldValue checked(const FieldInfo& field, const Value& value) {
    if (value.is_table()) {
        throw Error("must be a value, not a table");
    }
    if (value.kind == Value::Kind::array) {
        std::vector<double> numbers;
        if (!collect_numbers(value, numbers)) {
            throw Error("cannot be a list of anything but numbers");
        }
        return checked_value(field, numbers);
    }
    if (const auto* text = std::get_if<std::string>(&value.scalar)) {
        return parse_value(field, *text);
    }
    // A name may look like a number.
    return field.type == FieldType::text ? value_text(field, value.scalar)
                                         : checked_value(field, value.scalar);
}

void merge_into_array(Value& array, Value over) {
    for (Value& entry : over.items) {
        std::size_t index = 0;
        const char* end = entry.key.data() + entry.key.size();
        const auto parsed = std::from_chars(entry.key.data(), end, index);
        if (parsed.ec != std::errc() || parsed.ptr != end || index >= array.items.size()) {
            entry.fail(fmt::format("{} is a list of {}, numbered from 0, so it has no {}",
                                   in_quotes(array.key), array.items.size(), in_quotes(entry.key)));
        }
        entry.key = array.key;
        // `--set position.1=2` gives text, where the list needs a number.
        if (entry.kind == Value::Kind::scalar &&
            std::holds_alternative<double>(array.items[index].scalar)) {
            entry.scalar = entry.as({});
        }
        merge(array.items[index], std::move(entry));
    }
}

void merge_tables(Value& base, Value over) {
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < base.items.size(); ++i) {
        places[base.items[i].key] = i;
    }
    for (Value& entry : over.items) {
        if (const auto place = places.find(entry.key); place != places.end()) {
            merge(base.items[place->second], std::move(entry));
        } else {
            base.items.push_back(std::move(entry));
        }
    }
}

}  // namespace

const Value* Value::find(std::string_view name) const {
    const auto found = std::ranges::find(entries(), name, &Value::key);
    return found == items.end() ? nullptr : &*found;
}

void Value::fail(std::string_view message) const {
    const std::string place = source->finder ? fmt::format(":{}:{}", line, column) : "";
    throw Error(fmt::format("{}{}: {}", source->label, place, message));
}

FieldValue Value::as(const FieldInfo& field) const try {
    return checked(field, *this);
} catch (const Error& error) {
    fail(fmt::format("{} {}", in_quotes(key), error.what()));
}

std::string Value::text() const { return std::get<std::string>(as({.type = FieldType::text})); }

std::span<const Value> Value::list() const {
    return kind == Kind::array ? std::span(items) : std::span(this, 1);
}

const std::vector<Value>& Value::entries() const {
    if (kind == Kind::array) {
        fail(fmt::format("{0} must be a table, not a list: write [{1}] or [{1}.NAME], not [[{1}]]",
                         in_quotes(key), toml_key(key)));
    }
    if (!is_table()) {
        fail(in_quotes(key) + " must be a table, such as { key = value }");
    }
    return items;
}

void merge(Value& base, Value over) {
    if (over.is_table() && base.is_table()) {
        merge_tables(base, std::move(over));
    } else if (!over.is_table() || over.in_braces) {
        base = std::move(over);
    } else if (base.kind == Value::Kind::array) {
        merge_into_array(base, std::move(over));
    } else {
        over.fail(fmt::format("{} is {}, which has no keys to set", in_quotes(base.key),
                              in_quotes(base.text())));
    }
}

}  // namespace bitsal::io::scene_file
