#include "io/scene_file/table.h"

#include <fmt/core.h>

#include <cmath>

#include "scene/nearest_name.h"

namespace bitsal::io::scene_file {

Table::Table(const Value& value) : value_(value) { value.entries(); }

const Value* Table::get(std::string_view key) {
    known_.push_back(key);
    return value_.find(key);
}

const Value* Table::get_deciding(std::string_view key) {
    const Value* given = get(key);
    if (given) {
        deciding_layer_ = std::max(deciding_layer_, given->layer());
    }
    return given;
}

const Value* Table::one_of(std::initializer_list<std::string_view> keys) {
    const Value* chosen = nullptr;
    for (const std::string_view key : keys) {
        const Value* given = get(key);
        if (given && chosen && given->layer() == chosen->layer()) {
            given->fail(fmt::format("give '{}' or '{}', not both", chosen->key, key));
        }
        if (given && (!chosen || given->layer() > chosen->layer())) {
            chosen = given;
        }
    }
    return chosen;
}

void Table::finish() const {
    std::vector<const Value*> unknown;
    for (const Value& entry : value_.items) {
        if (entry.layer() >= deciding_layer_ && std::ranges::count(known_, entry.key) == 0) {
            unknown.push_back(&entry);
        }
    }
    if (unknown.empty()) {
        return;
    }
    // A misspelled `shape` makes `radius` unknown too, so blame a key that is nearly right.
    unknown.resize(std::min<std::size_t>(unknown.size(), 32));
    const auto typo = std::ranges::find_if(unknown, [&](const Value* entry) {
        return suggest_name(entry->key, known_).ends_with('?');
    });
    const Value& blamed = typo == unknown.end() ? *unknown.front() : **typo;
    blamed.fail(fmt::format("unknown key {}{}{}", in_quotes(blamed.key),
                            value_.key.empty() ? "" : " in " + in_quotes(value_.key),
                            suggest_name(blamed.key, known_)));
}

std::vector<double> read_numbers(const Value& value, std::size_t count, const Range& range,
                                 bool whole) {
    const auto* text = std::get_if<std::string>(&value.scalar);
    const bool single = count == 1 || (value.kind == Value::Kind::scalar &&
                                       (text == nullptr || std::ranges::count(*text, ',') == 0));
    if (single) {
        const FieldType type = whole ? FieldType::integer : FieldType::number;
        std::vector<double> filled(count,
                                   std::get<double>(value.as({.type = type, .range = range})));
        return filled;
    }
    const FieldType type = count == 2 ? FieldType::vector2 : FieldType::vector;
    auto numbers = std::get<std::vector<double>>(value.as({.type = type, .range = range}));
    if (whole && std::ranges::any_of(numbers, [](double x) { return x != std::floor(x); })) {
        value.fail(in_quotes(value.key) + " must be whole numbers");
    }
    return numbers;
}

void fail_unknown(const Value& where, std::string_view what, std::string_view name,
                  const std::vector<std::string_view>& names) {
    where.fail(fmt::format("unknown {} {}{}", what, in_quotes(name), suggest_name(name, names)));
}

std::span<const Value> entries_of(const Value* table) {
    return table ? std::span(table->entries()) : std::span<const Value>();
}

}  // namespace bitsal::io::scene_file
