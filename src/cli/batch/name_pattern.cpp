#include "cli/batch/name_pattern.h"

#include <fmt/core.h>

#include <charconv>
#include <cstdint>
#include <optional>

namespace bitsal::cli {
namespace {

/// `width` is what follows the placeholder's name: nothing, or such as ":04" or ":04d".
std::optional<std::string> padded_number(std::int64_t number, std::string_view width) {
    if (width.empty()) {
        return std::to_string(number);
    }
    const char* const end = width.data() + width.size() - (width.ends_with('d') ? 1 : 0);
    std::uint8_t digits = 0;
    if (!width.starts_with(':') || std::from_chars(width.data() + 1, end, digits).ptr != end) {
        return std::nullopt;
    }
    return fmt::format("{:0{}}", number, digits);
}

std::optional<std::string> placeholder_value(std::string_view word, const PictureId& picture) {
    if (word == "name") {
        // The stem of "...glb" would lead out of the folder.
        const std::string stem = picture.input.stem();
        return stem == "." || stem == ".." ? picture.input.filename().string() : stem;
    }
    if (word == "folder") {
        return (std::filesystem::current_path() / picture.input)
            .lexically_normal()
            .parent_path()
            .filename();
    }
    if (constexpr std::string_view name = "index"; word.starts_with(name)) {
        return padded_number(static_cast<std::int64_t>(picture.index), word.substr(name.size()));
    }
    if (constexpr std::string_view name = "frame"; word.starts_with(name)) {
        return padded_number(picture.frame, word.substr(name.size()));
    }
    return std::nullopt;
}

}  // namespace

std::string fill_pattern(std::string_view pattern, const PictureId& picture) {
    std::string name;
    while (!pattern.empty()) {
        const std::size_t close = pattern.starts_with('{') ? pattern.find('}') : std::string::npos;
        const std::optional<std::string> value =
            close == std::string::npos ? std::nullopt
                                       : placeholder_value(pattern.substr(1, close - 1), picture);
        name += value ? *value : pattern.substr(0, 1);
        pattern.remove_prefix(value ? close + 1 : 1);
    }
    return name;
}

}  // namespace bitsal::cli
