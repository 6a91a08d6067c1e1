// Reads a table key by key. The keys that are asked for are the valid ones, so no second list of
// them can fall out of date.
#pragma once

#include <limits>

#include "io/scene_file/value.h"
#include "scene/member_field.h"

namespace bitsal::io::scene_file {

class Table {
public:
    explicit Table(const Value& value);

    const Value& value() const { return value_; }

    /// Null if absent. `key` must outlive the table.
    const Value* get(std::string_view key);

    /// As `get`, for a key that decides which others are valid, such as `shape`. If it overrides
    /// an earlier choice, keys left over from that choice are no mistake.
    const Value* get_deciding(std::string_view key);

    /// The one of these keys that is given, or that overrides the others.
    const Value* one_of(std::initializer_list<std::string_view> keys);

    /// The key's value, or `fallback`. The C++ type picks the form: one number fills a vector.
    template <class T>
    T read(std::string_view key, const T& fallback, const Range& range = {});

    /// An enumeration, whose `choices` are in the order of its values.
    template <class T>
    T choose(std::string_view key, T fallback, std::vector<std::string_view> choices) {
        const FieldInfo field{.type = FieldType::choice, .choices = std::move(choices)};
        const Value* given = get(key);
        return given ? from_field_value<T>(field, given->as(field)) : fallback;
    }

    /// Returns the last value that it read, if any.
    template <class Owner>
    const Value* read_fields(const std::vector<Field<Owner>>& fields, Owner& owner) {
        const Value* last = nullptr;
        for (const Field<Owner>& field : fields) {
            if (const Value* given = get(field.key)) {
                field.set(owner, given->as(field));
                last = given;
            }
        }
        return last;
    }

    /// The keys that have been asked for, in order.
    std::span<const std::string_view> known() const { return known_; }

    /// Fails at a key that nothing asked for.
    void finish() const;

private:
    const Value& value_;
    std::vector<std::string_view> known_;
    int deciding_layer_ = std::numeric_limits<int>::min();
};

/// `count` numbers, or one that stands for them all.
std::vector<double> read_numbers(const Value& value, std::size_t count, const Range& range,
                                 bool whole);

/// A `bool`, a number, a vector of two or three, or as `glm::vec4` a color.
template <class T>
T read_as(const Value& value, const Range& range = {}) {
    if constexpr (is_optional<T>) {
        return read_as<typename T::value_type>(value, range);
    } else if constexpr (std::is_same_v<T, bool>) {
        return std::get<bool>(value.as({.type = FieldType::boolean}));
    } else if constexpr (std::is_same_v<T, glm::vec4>) {
        return from_field_value<T>({}, value.as({.type = FieldType::rgba, .range = at_least_zero}));
    } else if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<T>(read_numbers(value, 1, range, std::is_integral_v<T>)[0]);
    } else {
        return from_field_value<T>({}, read_numbers(value, T::length(), range,
                                                    std::is_integral_v<typename T::value_type>));
    }
}

template <class T>
T Table::read(std::string_view key, const T& fallback, const Range& range) {
    const Value* given = get(key);
    return given ? read_as<T>(*given, range) : fallback;
}

/// A list of vectors or colors, each of which is spelled out. Empty for null.
template <class T>
std::vector<T> read_list(const Value* list, const Range& range = {}) {
    std::vector<T> result;
    for (const Value& item : list ? list->list() : std::span<const Value>()) {
        if (item.kind == Value::Kind::scalar && !std::is_same_v<T, glm::vec4>) {
            item.fail(in_quotes(item.key) + " must be a list of lists, such as [[0, 1], [2, 3]]");
        }
        result.push_back(read_as<T>(item, range));
    }
    return result;
}

/// Fails with "unknown WHAT 'name'", and the nearest of `names`.
[[noreturn]] void fail_unknown(const Value& where, std::string_view what, std::string_view name,
                               const std::vector<std::string_view>& names);

/// The entries of a table. Empty for null.
std::span<const Value> entries_of(const Value* table);

}  // namespace bitsal::io::scene_file
