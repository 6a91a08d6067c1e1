// Truevision TGA: true color, gray or a palette, stored plainly or in runs, from any corner.
#include <glm/ext/vector_uint4_sized.hpp>

#include "io/byte_reader.h"
#include "io/codecs.h"

namespace bitsal::io {
namespace {

constexpr std::size_t tga_header_size = 18;

struct TgaHeader {
    enum Kind { indexed = 1, true_color = 2, gray = 3 };

    explicit TgaHeader(ByteReader& in)
        : id_size(in.u8()),
          has_palette(in.u8()),
          type(in.u8()),
          first_entry(in.u16()),
          entries(in.u16()),
          entry_bits(in.u8()),
          screen_origin(in.u32()),
          width(in.u16()),
          height(in.u16()),
          bits(in.u8()),
          flags(in.u8()) {}

    unsigned kind() const { return type & ~8U; }
    bool has_runs() const { return (type & 8) != 0; }
    bool has_alpha_bit() const { return (flags & 15) == 1; }
    bool starts_right() const { return (flags & 16) != 0; }
    bool starts_top() const { return (flags & 32) != 0; }

    unsigned id_size, has_palette, type, first_entry, entries, entry_bits, screen_origin;
    unsigned width, height, bits, flags;
};

bool is_tga_color_depth(unsigned bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

glm::u8vec4 read_tga_color(ByteReader& in, unsigned bits, const TgaHeader& header) {
    const std::uint32_t value = in.packed((bits + 7) / 8);
    if (bits > 16) {
        return {value >> 16, value >> 8, value, bits == 32 ? value >> 24 : 255};
    }
    const auto widen = [&](int shift) { return ((value >> shift & 31) * 255 + 15) / 31; };
    const bool is_clear = bits == 16 && header.has_alpha_bit() && value >> 15 == 0;
    return {widen(10), widen(5), widen(0), is_clear ? 0 : 255};
}

glm::u8vec4 read_tga_pixel(ByteReader& in, const TgaHeader& header,
                           const std::vector<glm::u8vec4>& palette) {
    if (header.kind() == TgaHeader::true_color) {
        return read_tga_color(in, header.bits, header);
    }
    const std::uint32_t value = in.packed(header.bits / 8);
    if (header.kind() == TgaHeader::gray) {
        return {value, value, value, header.bits == 16 ? value >> 8 : 255};
    }
    if (value - header.first_entry >= palette.size()) {
        throw Error("damaged TGA: a pixel is not in the palette");
    }
    return palette[value - header.first_entry];
}

}  // namespace

bool could_be_tga(std::string_view bytes) {
    if (bytes.size() < tga_header_size) {
        return false;
    }
    ByteReader in(bytes);
    const TgaHeader header(in);
    if (header.has_palette > 1 ||
        (header.has_palette == 1 && !is_tga_color_depth(header.entry_bits))) {
        return false;
    }
    if (header.kind() == TgaHeader::true_color) {
        return is_tga_color_depth(header.bits);
    }
    return (header.kind() == TgaHeader::indexed || header.kind() == TgaHeader::gray) &&
           (header.bits == 8 || header.bits == 16);
}

Image decode_tga(std::string_view bytes) {
    ByteReader in(bytes);
    const TgaHeader header(in);
    in.take(header.id_size);
    std::vector<glm::u8vec4> palette(header.has_palette * header.entries);
    for (glm::u8vec4& entry : palette) {
        entry = read_tga_color(in, header.entry_bits, header);
    }
    // A run of 128 pixels takes two bytes or more.
    Image image =
        blank_image(header.width, header.height, in.rest().size() * (header.has_runs() ? 64 : 1));

    glm::u8vec4 pixel{};
    unsigned left_in_run = 0;
    bool repeats = false;
    for (std::size_t row = 0; row < header.height; ++row) {
        const std::size_t y = header.starts_top() ? row : header.height - 1 - row;
        for (std::size_t column = 0; column < header.width; ++column) {
            const bool starts_run = header.has_runs() && left_in_run-- == 0;
            if (starts_run) {
                const unsigned code = in.u8();
                left_in_run = code & 127;
                repeats = code > 127;
            }
            if (starts_run || !repeats) {
                pixel = read_tga_pixel(in, header, palette);
            }
            const std::size_t x = header.starts_right() ? header.width - 1 - column : column;
            std::memcpy(&image.rgba[(y * header.width + x) * 4], &pixel, 4);
        }
    }
    make_opaque_if_invisible(image);
    return image;
}

}  // namespace bitsal::io
