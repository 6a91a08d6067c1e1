// Makes a `Field` that reads and writes a data member.
#pragma once

#include <bitsal/fields.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <optional>
#include <type_traits>

namespace bitsal {

inline constexpr Range at_least_zero{.min = 0};
inline constexpr Range above_zero{.min = 0, .open = true};
inline constexpr Range zero_to_one{.min = 0, .max = 1};

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

/// An enumeration's choices are listed in the order of its values.
template <class T>
FieldValue to_field_value(const FieldInfo& info, const T& member) {
    if constexpr (is_optional<T>) {
        return member ? to_field_value(info, *member) : FieldValue();
    } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
        return member;
    } else if constexpr (std::is_enum_v<T>) {
        return std::string(info.choices.at(static_cast<std::size_t>(member)));
    } else if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<double>(member);
    } else if constexpr (std::is_same_v<T, Bounds>) {
        return std::vector{member.min.x, member.min.y, member.min.z,
                           member.max.x, member.max.y, member.max.z};
    } else {
        return std::vector<double>(glm::value_ptr(member), glm::value_ptr(member) + T::length());
    }
}

template <class T>
T from_field_value(const FieldInfo& info, const FieldValue& value) {
    if constexpr (is_optional<T>) {
        return std::holds_alternative<std::monostate>(value)
                   ? T()
                   : T(from_field_value<typename T::value_type>(info, value));
    } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
        return std::get<T>(value);
    } else if constexpr (std::is_enum_v<T>) {
        const auto choice = std::ranges::find(info.choices, std::get<std::string>(value));
        return static_cast<T>(choice - info.choices.begin());
    } else if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<T>(std::get<double>(value));
    } else if constexpr (std::is_same_v<T, Bounds>) {
        const auto& corners = std::get<std::vector<double>>(value);
        return {glm::make_vec3(&corners.at(0)), glm::make_vec3(&corners.at(3))};
    } else {
        T vector{};
        for (int i = 0; i < T::length(); ++i) {
            vector[i] =
                static_cast<typename T::value_type>(std::get<std::vector<double>>(value).at(i));
        }
        return vector;
    }
}

/// `first` and `rest` lead from the owner to the member: `&Settings::fog, &Fog::color`.
template <class Owner, class First, class... Rest>
Field<Owner> member_field(FieldInfo info, First Owner::*first, Rest... rest) {
    const auto member = [=](auto& owner) -> auto& { return ((owner.*first).*....*rest); };
    using T = std::remove_reference_t<std::invoke_result_t<decltype(member), Owner&>>;
    info.optional = is_optional<T>;
    return {info, [=](const Owner& owner) { return to_field_value(info, member(owner)); },
            [=](Owner& owner, const FieldValue& value) {
                member(owner) = from_field_value<T>(info, value);
            }};
}

}  // namespace bitsal
