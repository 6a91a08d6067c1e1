#include "io/gltf/uri.h"

#include <array>
#include <charconv>
#include <cstdint>

namespace bitsal::io::gltf {
namespace {

std::string percent_decoded(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* digits = text.data() + i + 1;
        std::uint8_t byte = 0;
        if (text[i] == '%' && i + 2 < text.size() &&
            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            result += static_cast<char>(byte);
            i += 2;
        } else {
            result += text[i];
        }
    }
    return result;
}

constexpr std::uint8_t not_base64 = 0xFF;

constexpr auto base64_values = [] {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(not_base64);
    for (std::size_t i = 0; i < digits.size(); ++i) {
        values[static_cast<std::uint8_t>(digits[i])] = static_cast<std::uint8_t>(i);
    }
    return values;
}();

std::string base64_decoded(std::string_view text, const Json& uri) {
    std::string bytes(text.size() * 3 / 4, '\0');
    char* next = bytes.data();
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const char c : text) {
        const std::uint8_t value = base64_values[static_cast<std::uint8_t>(c)];
        if (value != not_base64) {
            bits = bits << 6 | value;
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                *next++ = static_cast<char>(bits >> bit_count);
            }
        } else if (c != '=' && c != '\n' && c != '\r') {
            uri.fail("the data is not valid base64");
        }
    }
    bytes.resize(static_cast<std::size_t>(next - bytes.data()));
    return bytes;
}

}  // namespace

bool is_data_uri(const Json& uri) { return uri.text().starts_with("data:"); }

std::string decode_data_uri(const Json& uri) {
    const std::string_view text = uri.text();
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) {
        uri.fail("a data URI needs a comma before its data");
    }
    const std::string_view data = text.substr(comma + 1);
    return text.substr(0, comma).ends_with(";base64") ? base64_decoded(data, uri)
                                                      : percent_decoded(data);
}

std::string file_name_of(const Json& uri) {
    std::string name = percent_decoded(uri.text());
    if (name.find('\0') != std::string::npos) {
        uri.fail("a file name cannot hold a null character");
    }
    return name;
}

}  // namespace bitsal::io::gltf
