#include "io/ply_header.h"

#include <bitsal/limits.h>
#include <fmt/core.h>

#include <array>

#include "io/files.h"
#include "io/geometry.h"

namespace bitsal::io {
namespace {

struct PlyTypeInfo {
    std::string_view old_name;
    std::string_view name;
    std::size_t size;
};

/// In the order of `PlyType`.
constexpr std::array<PlyTypeInfo, 10> ply_types{{{"char", "int8", 1},
                                                 {"uchar", "uint8", 1},
                                                 {"short", "int16", 2},
                                                 {"ushort", "uint16", 2},
                                                 {"int", "int32", 4},
                                                 {"uint", "uint32", 4},
                                                 {"int64", "int64", 8},
                                                 {"uint64", "uint64", 8},
                                                 {"float", "float32", 4},
                                                 {"double", "float64", 8}}};

PlyType ply_type(std::string_view word, const TextReader& in) {
    for (std::size_t i = 0; i < ply_types.size(); ++i) {
        if (is_word(word, ply_types[i].old_name) || is_word(word, ply_types[i].name)) {
            return static_cast<PlyType>(i);
        }
    }
    in.fail("unknown property type " + in_quotes(word));
}

PlyProperty read_property(TextReader& in) {
    PlyProperty property;
    std::string_view word = in.word();
    if (is_word(word, "list")) {
        property.count_type = ply_type(in.word(), in);
        word = in.word();
    }
    property.type = ply_type(word, in);
    property.name = lowercase(in.word());
    return property;
}

PlyElement read_element(TextReader& in) {
    std::string name = lowercase(in.word());
    const std::int64_t count = in.integer();
    if (count < 0) {
        in.fail("an element's count cannot be negative");
    }
    return {std::move(name), static_cast<std::size_t>(count)};
}

std::optional<std::endian> read_byte_order(TextReader& in) {
    const std::string_view format = in.word();
    if (is_word(format, "binary_little_endian")) {
        return std::endian::little;
    }
    if (is_word(format, "binary_big_endian")) {
        return std::endian::big;
    }
    if (!is_word(format, "ascii")) {
        in.fail("unknown format " + in_quotes(format));
    }
    return std::nullopt;
}

void check_counts(const PlyHeader& header, std::size_t room) {
    for (const PlyElement& element : header.elements) {
        std::size_t least_row = 0;
        for (const PlyProperty& property : element.properties) {
            const auto first =
                static_cast<std::size_t>(property.count_type.value_or(property.type));
            least_row += header.byte_order ? ply_types[first].size : 1;
        }
        if (least_row > 0 && element.count > room / least_row) {
            throw Error(
                fmt::format("the file is too short for the {} {} rows that its header counts",
                            element.count, in_quotes(element.name)));
        }
        check_limit(element.count, limits::triangles, "rows in an element");
        room -= element.count * least_row;
    }
}

}  // namespace

PlyHeader read_ply_header(TextReader& in) {
    if (!in.next_line() || !is_word(in.word(), "ply")) {
        throw Error("not a PLY file: it does not begin with 'ply'");
    }
    PlyHeader header;
    while (in.next_line()) {
        // Any other line is taken for a comment; some exporters leave out the word.
        const std::string_view keyword = in.word();
        if (is_word(keyword, "format")) {
            header.byte_order = read_byte_order(in);
        } else if (is_word(keyword, "element")) {
            header.elements.push_back(read_element(in));
        } else if (is_word(keyword, "property")) {
            if (header.elements.empty()) {
                in.fail("a property comes before any element");
            }
            header.elements.back().properties.push_back(read_property(in));
        } else if (is_word(keyword, "comment") && is_word(in.word(), "texturefile")) {
            header.textures.push_back(bare_name(in.rest_of_line()));
        } else if (is_word(keyword, "end_header")) {
            check_counts(header, in.bytes_left());
            return header;
        } else if (keyword.find("element") != std::string_view::npos ||
                   keyword.find("property") != std::string_view::npos) {
            in.fail("expected plain spaces around the words of " + in_quotes(keyword));
        } else {
            in.skip_comment();
        }
    }
    in.fail("the file is cut short: 'end_header' is missing");
}

}  // namespace bitsal::io
