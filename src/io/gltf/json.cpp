#include "io/gltf/json.h"

#include <bitsal/error.h>
#include <bitsal/limits.h>

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

namespace bitsal::io::gltf {
namespace {

/// Runs before the parser, which would take memory for every level.
bool nests_too_deeply(std::string_view text) {
    std::size_t depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size() && depth <= limits::file_nesting; ++i) {
        const char c = text[i];
        if (c == '"') {
            in_string = !in_string;
        } else if (in_string) {
            i += c == '\\' ? 1 : 0;
        } else if (c == '[' || c == '{') {
            ++depth;
        } else if ((c == ']' || c == '}') && depth > 0) {
            --depth;
        }
    }
    return depth > limits::file_nesting;
}

/// The parser's message without its code, or its quote of the input, which can be megabytes.
std::string parser_message(std::string_view message) {
    message.remove_prefix(message.find("] ") + 2);
    constexpr std::size_t longest = 200;
    return std::string(message.substr(0, std::min(message.find("; last read"), longest)));
}

/// Paths are searched for on failure, so that reading a good file spends nothing on them.
std::optional<std::string> path_to(const nlohmann::json* target, const nlohmann::json& from) {
    if (&from == target) {
        return "";
    }
    if (from.is_structured()) {
        for (const auto& item : from.items()) {
            if (const auto rest = path_to(target, item.value())) {
                return (from.is_array() ? "[" + item.key() + "]" : "." + item.key()) + *rest;
            }
        }
    }
    return std::nullopt;
}

}  // namespace

JsonFile::JsonFile(std::string name, std::string_view text) : name_(std::move(name)) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw Error(name_ + ": the text is UTF-16, and glTF must be saved as UTF-8");
    }
    if (nests_too_deeply(text)) {
        throw Error(name_ + ": JSON nesting is past the limit of " +
                    std::to_string(limits::file_nesting) + " levels");
    }
    try {
        root_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(text));
    } catch (const nlohmann::json::exception& error) {
        throw Error(name_ + ": not valid glTF JSON: " + parser_message(error.what()));
    }
}

JsonFile::~JsonFile() = default;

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

Json Json::operator[](std::string_view key) const {
    if (!*this) {
        return *this;
    }
    expect(value_->is_object(), "a JSON object");
    const auto found = value_->find(key);
    if (found != value_->end() && !found->is_null()) {
        return {file_, &*found};
    }
    Json absent(file_, nullptr);
    absent.owner_ = value_;
    absent.key_ = key;
    return absent;
}

std::vector<std::string_view> Json::keys() const {
    std::vector<std::string_view> keys;
    if (*this) {
        expect(value_->is_object(), "a JSON object");
        for (auto member = value_->begin(); member != value_->end(); ++member) {
            keys.emplace_back(member.key());
        }
    }
    return keys;
}

std::size_t Json::size() const {
    if (!*this) {
        return 0;
    }
    expect(value_->is_array(), "an array");
    return value_->size();
}

Json Json::at(std::size_t index) const {
    if (index >= size()) {
        fail("has no element " + std::to_string(index));
    }
    return {file_, &(*value_)[index]};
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
    expect(*this && value_->is_number(), "a number");
    const auto value = value_->get<double>();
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
    expect(*this && value_->is_string(), "a string");
    return value_->get_ref<const std::string&>();
}

bool Json::flag() const {
    expect(!*this || value_->is_boolean(), "true or false");
    return *this && value_->get<bool>();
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
