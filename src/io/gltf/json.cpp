#include "io/gltf/json.h"

#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <rapidjson/document.h>

#include <cmath>
#include <limits>

namespace bitsal::io::gltf {
namespace {

std::string_view text_of(const JsonValue& string) {
    return {string.GetString(), string.GetStringLength()};
}

std::span<const JsonValue::Member> members_of(const JsonValue& object) {
    return {object.MemberBegin().operator->(), object.MemberCount()};
}

/// Paths are searched for on failure, so that reading a good file spends nothing on them.
std::optional<std::string> path_to(const JsonValue* target, const JsonValue& from) {
    if (&from == target) {
        return "";
    }
    if (from.IsArray()) {
        for (rapidjson::SizeType index = 0; index < from.Size(); ++index) {
            if (const auto rest = path_to(target, from[index])) {
                return "[" + std::to_string(index) + "]" + *rest;
            }
        }
    } else if (from.IsObject()) {
        for (const auto& [key, value] : members_of(from)) {
            if (const auto rest = path_to(target, value)) {
                return "." + std::string(text_of(key)) + *rest;
            }
        }
    }
    return std::nullopt;
}

}  // namespace

Json Json::root() const { return file_->root(); }

std::string Json::path() const {
    std::string path = path_to(*this ? value_ : owner_, *root().value_).value_or("");
    if (!*this) {
        path += "." + std::string(key_);
    }
    return path.empty() ? path : path.substr(1);
}

void Json::fail(const std::string& cause) const {
    const std::string place = path();
    throw Error(file_->name() + ": " + (place.empty() ? "" : place + ": ") + cause);
}

void Json::expect(bool is_right_type, const char* type) const {
    if (!is_right_type) {
        fail(std::string(*this ? "must be " : "is missing; it must be ") + type);
    }
}

void Json::expect_object() const {
    expect(value_->IsObject(), "a JSON object");
    // Members are found by a linear search.
    if (value_->MemberCount() > limits::object_members) {
        fail("is past the limit of " + std::to_string(limits::object_members) + " members");
    }
}

Json Json::operator[](std::string_view key) const {
    if (!*this) {
        return *this;
    }
    expect_object();
    Json found(file_, nullptr);
    found.owner_ = value_;
    found.key_ = key;
    // If a key is repeated, the last one counts.
    for (const auto& [name, value] : members_of(*value_)) {
        if (text_of(name) == key) {
            found.value_ = value.IsNull() ? nullptr : &value;
        }
    }
    return found;
}

std::vector<std::string_view> Json::keys() const {
    std::vector<std::string_view> keys;
    if (*this) {
        expect_object();
        keys.reserve(value_->MemberCount());
        for (const auto& member : members_of(*value_)) {
            keys.push_back(text_of(member.name));
        }
    }
    return keys;
}

std::size_t Json::size() const {
    if (!*this) {
        return 0;
    }
    expect(value_->IsArray(), "an array");
    return value_->Size();
}

Json Json::at(std::size_t index) const {
    if (index >= size()) {
        fail("has no element " + std::to_string(index));
    }
    return {file_, &(*value_)[static_cast<rapidjson::SizeType>(index)]};
}

std::vector<Json> Json::elements() const {
    std::vector<Json> elements;
    elements.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) {
        elements.push_back(at(i));
    }
    return elements;
}

double Json::number(std::optional<double> fallback) const {
    if (!*this && fallback) {
        return *fallback;
    }
    expect(*this && value_->IsNumber(), "a number");
    const double value = value_->GetDouble();
    expect(std::abs(value) <= std::numeric_limits<float>::max(), "within the range of a float");
    return value;
}

std::size_t Json::whole(std::optional<std::size_t> fallback) const {
    if (!*this && fallback) {
        return *fallback;
    }
    const double value = number();
    expect(value >= 0 && value < 0x1p48 && value == std::floor(value),
           "a whole number from 0 to 2^48");
    return static_cast<std::size_t>(value);
}

std::string_view Json::text(std::optional<std::string_view> fallback) const {
    if (!*this && fallback) {
        return *fallback;
    }
    expect(*this && value_->IsString(), "a string");
    return text_of(*value_);
}

bool Json::flag() const {
    expect(!*this || value_->IsBool(), "true or false");
    return *this && value_->GetBool();
}

void Json::numbers(std::span<double> result) const {
    if (*this && size() != result.size()) {
        fail("must hold " + std::to_string(result.size()) + " numbers");
    }
    for (std::size_t i = 0; i < size(); ++i) {
        result[i] = at(i).number();
    }
}

std::size_t Json::index_in(const Json& array) const {
    const std::size_t index = whole();
    if (index >= array.size()) {
        fail("there is no " + array.path() + "[" + std::to_string(index) + "]; the file has " +
             std::to_string(array.size()));
    }
    return index;
}

std::string name_or_number(const Json& object, const std::string& kind, std::size_t index) {
    const std::string_view name = object["name"].text("");
    return name.empty() ? kind + " " + std::to_string(index) : std::string(name);
}

}  // namespace bitsal::io::gltf
