// Scene files and `--set` become one tree of values, each of which knows where it was written.
#pragma once

#include <bitsal/fields.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/files.h"

namespace bitsal::io::scene_file {

/// A file, or one `--set`.
struct Source {
    std::string label;
    std::optional<FileFinder> finder;  ///< Unset for `--set`, whose paths are the user's own.
    int layer = 0;  ///< Higher overrides lower: 0 for `--set`, -1 for the file, -2 for its base.
};

struct Value {
    enum class Kind : std::uint8_t { scalar, array, table };

    Kind kind = Kind::table;
    FieldValue scalar;
    std::vector<Value> items;  ///< An array's elements or a table's entries, in written order.
    bool in_braces = false;    ///< Whether a table is written inline.
    std::string key;           ///< Its key, or for an element its array's.
    std::shared_ptr<const Source> source;
    unsigned line = 0;
    unsigned column = 0;

    bool is_table() const { return kind == Kind::table; }
    int layer() const { return source->layer; }
    const Value* find(std::string_view name) const;

    /// Throws `Error`, as "FILE:LINE:COLUMN: message".
    [[noreturn]] void fail(std::string_view message) const;

    /// Checked against the field. Text is read as a flag would be.
    FieldValue as(const FieldInfo& field) const;
    std::string text() const;

    /// An array's elements. Any other value is a list of itself.
    std::span<const Value> list() const;
    const std::vector<Value>& entries() const;
};

Value parse_toml(std::string_view text, const std::shared_ptr<const Source>& source);

/// "KEY=VALUE" strings as one table. A later one wins.
Value parse_overrides(const std::vector<std::string>& overrides);

/// Tables merge key by key, and numbers as keys reach into arrays. All else is replaced.
void merge(Value& base, Value over);

/// With quotes and escapes; a key has them only if it needs them.
std::string toml_string(std::string_view text);
std::string toml_key(std::string_view key);

}  // namespace bitsal::io::scene_file
