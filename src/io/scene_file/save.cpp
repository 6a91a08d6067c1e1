// Writes overrides as a scene file that extends the original.
#include <bitsal/error.h>
#include <bitsal/load.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/scene_file/value.h"

namespace bitsal::io::scene_file {
namespace {

/// Paths in `--set` start from the working directory, and paths in a file from its folder.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& path) {
    const std::filesystem::path parent = std::filesystem::absolute(path).parent_path();
    return (std::filesystem::proximate(parent, folder) / path.filename()).lexically_normal();
}

/// Whether the text is a number as `fmt` writes it, and so can lose its quotes and nothing else.
bool is_plain_number(const std::string& text) try {
    return value_text({}, parse_value({}, text)) == text;
} catch (const Error&) {
    return false;
}

std::string text_as_toml(const Value& value, const std::filesystem::path& folder) {
    const auto& text = std::get<std::string>(value.scalar);
    const bool may_name_file = value.key != "name" && value.key != "animation";
    if (std::error_code ignored; may_name_file && text.find('.') != std::string::npos &&
                                 std::filesystem::is_regular_file(text, ignored)) {
        return toml_string(path_from(folder, text));
    }
    if (text == "true" || text == "false" || is_plain_number(text)) {
        return text;
    }
    std::vector<std::string> parts(1);
    for (const char c : text) {
        c == ',' ? parts.emplace_back() : parts.back() += c;
    }
    return may_name_file && std::ranges::all_of(parts, is_plain_number)
               ? fmt::format("[{}]", fmt::join(parts, ", "))
               : toml_string(text);
}

std::string as_toml(const Value& value, const std::filesystem::path& folder) {
    if (value.kind == Value::Kind::scalar) {
        return std::holds_alternative<std::string>(value.scalar) ? text_as_toml(value, folder)
                                                                 : value_text({}, value.scalar);
    }
    std::vector<std::string> items;
    for (const Value& item : value.items) {
        items.push_back((value.is_table() ? toml_key(item.key) + " = " : "") +
                        as_toml(item, folder));
    }
    return value.is_table() ? fmt::format("{{ {} }}", fmt::join(items, ", "))
                            : fmt::format("[{}]", fmt::join(items, ", "));
}

std::string as_dotted_lines(const Value& table, const std::string& prefix,
                            const std::filesystem::path& folder) {
    std::string lines;
    for (const Value& entry : table.items) {
        const std::string key = prefix + toml_key(entry.key);
        lines += entry.is_table() && !entry.in_braces
                     ? as_dotted_lines(entry, key + ".", folder)
                     : fmt::format("{} = {}\n", key, as_toml(entry, folder));
    }
    return lines;
}

}  // namespace
}  // namespace bitsal::io::scene_file

namespace bitsal {

void save_overrides(const std::filesystem::path& path, const std::filesystem::path& base,
                    const std::vector<std::string>& overrides) {
    using namespace io::scene_file;
    if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
        throw Error(path.string() + ": already exists; choose another name");
    }
    check_writable(path);
    const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
    const std::string text =
        fmt::format("format = 1\nextends = {}\n\n{}", toml_string(path_from(folder, base)),
                    as_dotted_lines(parse_overrides(overrides), "", folder));
    // A name that is not UTF-8, for one, would make a file that cannot be read back.
    parse_toml(text, std::make_shared<Source>(Source{path.string()}));
    write_file(path, text);
}

}  // namespace bitsal
