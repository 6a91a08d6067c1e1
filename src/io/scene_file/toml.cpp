// TOML text to a tree of values. This is the only file that sees toml++.
#include <bitsal/limits.h>
#include <fmt/core.h>

#include <algorithm>

#include "io/scene_file/value.h"

// Some bad input breaks toml++'s assertions just before it is properly refused. They must neither
// abort a debug build nor become assumptions in a release build.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

namespace bitsal::io::scene_file {
namespace {

using SourcePointer = std::shared_ptr<const Source>;

Value value_at(const SourcePointer& source, const toml::source_position& position) {
    return {.source = source, .line = position.line, .column = position.column};
}

/// The index just past the string, comment or single character that starts at `at`.
std::size_t skip_token(std::string_view text, std::size_t at) {
    const char first = text[at];
    if (first == '#') {
        return std::min(text.find('\n', at), text.size());
    }
    if (first != '"' && first != '\'') {
        return at + 1;
    }
    const std::string triple(3, first);
    const std::string quotes = text.substr(at, 3) == triple ? triple : triple.substr(2);
    at += quotes.size();
    while (at < text.size() && !text.substr(at).starts_with(quotes)) {
        at += first == '"' && text[at] == '\\' ? 2 : 1;
    }
    return std::min(text.find_first_not_of(first, at), text.size());
}

/// The parser recurses once for each bracket and each dot of a key, and limits only the former.
void check_nesting(std::string_view text, const SourcePointer& source) {
    std::vector<std::size_t> bracket_depths{0};
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size(); at = skip_token(text, at)) {
        const char c = text[at];
        if (c == '.') {
            ++depth;
        } else if (c == '[' || c == '{') {
            bracket_depths.push_back(++depth);
        } else if ((c == ']' || c == '}') && bracket_depths.size() > 1) {
            bracket_depths.pop_back();
        } else if (c == ',' || c == '\n') {
            depth = bracket_depths.back();
        }
        if (depth > limits::file_nesting) {
            const auto line = static_cast<unsigned>(std::ranges::count(text.substr(0, at), '\n'));
            const auto column = static_cast<unsigned>(at - text.rfind('\n', at));
            value_at(source, {line + 1, column})
                .fail(fmt::format("nested more than {} levels deep", limits::file_nesting));
        }
    }
}

/// Fills in a value whose key and place are known.
Value convert(const toml::node& node, Value value) {
    value.kind = Value::Kind::scalar;
    if (const toml::table* table = node.as_table()) {
        value.kind = Value::Kind::table;
        value.in_braces = table->is_inline();
        for (const auto& [key, child] : *table) {
            Value entry = value_at(value.source, key.source().begin);
            entry.key = key.str();
            value.items.push_back(convert(child, std::move(entry)));
        }
        // Nodes are drawn in the order they are written, which the parser does not keep.
        std::ranges::sort(value.items, {},
                          [](const Value& entry) { return std::pair(entry.line, entry.column); });
    } else if (const toml::array* array = node.as_array()) {
        value.kind = Value::Kind::array;
        value.items.reserve(array->size());
        for (const toml::node& child : *array) {
            Value element = value_at(value.source, child.source().begin);
            element.key = value.key.substr(0, 64);
            value.items.push_back(convert(child, std::move(element)));
        }
    } else if (const auto* text = node.as_string()) {
        value.scalar = text->get();
    } else if (const auto* on = node.as_boolean()) {
        value.scalar = on->get();
    } else if (const auto* whole = node.as_integer()) {
        value.scalar = static_cast<double>(whole->get());
    } else if (const auto* number = node.as_floating_point()) {
        value.scalar = number->get();
    } else {
        value.fail(in_quotes(value.key) + " cannot be a date or a time of day");
    }
    return value;
}

Value parse_override(std::string_view text) {
    const auto source = std::make_shared<Source>(Source{"--set " + in_quotes(text)});
    std::size_t equals = 0;
    while (equals < text.size() && text[equals] != '=') {
        equals = skip_token(text, equals);
    }
    if (equals == 0 || equals == text.size()) {
        Value{.source = source}.fail("expected KEY=VALUE, such as camera.fov=30");
    }
    std::string_view value = text.substr(equals + 1);
    value.remove_prefix(std::min(value.find_first_not_of(' '), value.size()));
    // The shell has eaten the quotes, so only what opens like TOML is read as TOML.
    const bool is_toml = value.find_first_of("[{\"'") == 0;
    return parse_toml(fmt::format("{} = {}", text.substr(0, equals),
                                  is_toml ? std::string(value) : toml_string(value)),
                      source);
}

}  // namespace

Value parse_toml(std::string_view text, const SourcePointer& source) {
    check_nesting(text, source);
    try {
        return convert(toml::parse(text), value_at(source, {1, 1}));
    } catch (const toml::parse_error& error) {
        value_at(source, error.source().begin).fail(error.description());
    }
}

Value parse_overrides(const std::vector<std::string>& overrides) {
    Value all{.source = std::make_shared<Source>(Source{"--set"})};
    for (const std::string& text : overrides) {
        merge(all, parse_override(text));
    }
    return all;
}

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < ' ' || c == 0x7f) {
            quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
        } else {
            quoted += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
        }
    }
    return quoted + '"';
}

std::string toml_key(std::string_view key) {
    const bool bare = !key.empty() &&
                      lowercase(key).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") ==
                          std::string::npos;
    return bare ? std::string(key) : toml_string(key);
}

}  // namespace bitsal::io::scene_file
