// Windows and OS/2 bitmaps: palettes, bit fields, run-length coding, and wrapped PNG or JPEG.
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec4.hpp>

#include "io/byte_reader.h"
#include "io/codecs.h"

namespace bitsal::io {
namespace {

class BmpDecoder {
public:
    explicit BmpDecoder(std::string_view bytes) : in_(bytes) {
        ByteReader header(bytes);
        header.take(10);
        in_.take(header.u32());
        read_header(header);
    }

    Image decode() {
        if (coding_ == png || coding_ == jpeg) {
            return coding_ == png ? decode_png(in_.rest()) : decode_jpeg(in_.rest());
        }
        const bool has_runs = (coding_ == runs8 && bits_ == 8) || (coding_ == runs4 && bits_ == 4);
        const bool has_rows = coding_ == plain || coding_ == fields || coding_ == alpha_fields;
        if (!(has_runs || has_rows) || bits_ > 32 || !(std::has_single_bit(bits_) || bits_ == 24)) {
            throw Error("damaged BMP: unknown compression or depth");
        }
        image_ = blank_image(width_, std::abs(height_),
                             in_.rest().size() * (has_runs ? 128 : 8) / (has_runs ? 1 : bits_));
        if (has_runs) {
            read_runs();
        } else {
            read_rows();
        }
        make_opaque_if_invisible(image_);
        return std::move(image_);
    }

private:
    enum Coding : std::uint32_t { plain, runs8, runs4, fields, jpeg, png, alpha_fields };

    /// Each version of the header is longer than the last; the fields that it lacks are zero.
    void read_header(ByteReader& header) {
        const std::uint32_t size = header.u32();
        const bool is_first_version = size == 12;
        std::string padded(header.take(size - 4).substr(0, 52));
        padded.resize(52);
        ByteReader info(padded);
        width_ = is_first_version ? info.u16() : info.read<std::int32_t>();
        height_ = is_first_version ? info.u16() : info.read<std::int32_t>();
        info.u16();
        bits_ = info.u16();
        coding_ = static_cast<Coding>(info.u32());
        info.take(20);

        masks_ = bits_ == 16 ? glm::uvec4(0x7c00, 0x3e0, 0x1f, 0)
                             : glm::uvec4(0xff0000, 0xff00, 0xff, 0xff000000);
        if (coding_ == fields || coding_ == alpha_fields) {
            // The masks follow a short header, and are part of a long one.
            ByteReader& masks = size > 40 ? info : header;
            masks_ = {masks.u32(), masks.u32(), masks.u32(),
                      size > 40 || coding_ == alpha_fields ? masks.u32() : 0};
        }
        const std::size_t entry_size = is_first_version ? 3 : 4;
        for (glm::u8vec4& entry : palette_) {
            const bool is_stored = header.rest().size() >= in_.rest().size() + entry_size;
            const std::uint32_t value = is_stored ? header.packed(entry_size) : 0;
            entry = {value >> 16, value >> 8, value, 255};
        }
    }

    /// A positive height means that the rows run upward. Runs may overshoot the picture.
    void put(std::int64_t x, std::int64_t row, const glm::u8vec4& pixel) {
        if (x < width_ && row < image_.height) {
            const std::int64_t y = height_ > 0 ? height_ - 1 - row : row;
            std::memcpy(&image_.rgba[(y * width_ + x) * 4], &pixel, 4);
        }
    }

    const glm::u8vec4& palette_color(std::string_view bytes, std::size_t x) const {
        const unsigned byte = unsigned_bytes(bytes)[x * bits_ / 8];
        return palette_[byte >> (8 - bits_ - x * bits_ % 8) & ((1U << bits_) - 1)];
    }

    glm::u8vec4 masked_color(std::uint32_t value) const {
        glm::u8vec4 color(0, 0, 0, 255);
        for (int c = 0; c < 4; ++c) {
            if (masks_[c] != 0) {
                color[c] = (std::uint64_t{255} * (value & masks_[c]) + masks_[c] / 2) / masks_[c];
            }
        }
        return color;
    }

    void read_rows() {
        const std::size_t row_size = (width_ * bits_ + 7) / 8;
        masks_.a = bits_ == 24 ? 0 : masks_.a;
        for (int row = 0; row < image_.height; ++row) {
            // Rows start at multiples of four bytes.
            in_.take(row > 0 ? -row_size % 4 : 0);
            ByteReader pixels(in_.take(row_size));
            for (int x = 0; x < width_; ++x) {
                put(x, row,
                    bits_ <= 8 ? palette_color(pixels.rest(), x)
                               : masked_color(pixels.packed(bits_ / 8)));
            }
        }
    }

    /// Pairs of a count and a byte to repeat. A count of zero makes the byte a command.
    void read_runs() {
        enum Command { end_of_row, end_of_picture, jump };
        for (std::int64_t x = 0, row = 0; row < image_.height;) {
            const unsigned count = in_.u8();
            const std::string_view byte = in_.take(1);
            const unsigned command = unsigned_bytes(byte)[0];
            if (count > 0) {
                for (unsigned i = 0; i < count; ++i) {
                    put(x++, row, palette_color(byte, i % (8 / bits_)));
                }
            } else if (command == end_of_row) {
                x = 0;
                ++row;
            } else if (command == end_of_picture) {
                return;
            } else if (command == jump) {
                x += in_.u8();
                row += in_.u8();
            } else {
                const std::string_view literal = in_.take((command * bits_ + 15) / 16 * 2);
                for (unsigned i = 0; i < command; ++i) {
                    put(x++, row, palette_color(literal, i));
                }
            }
        }
    }

    ByteReader in_;  ///< The pixels.
    std::int64_t width_ = 0;
    std::int64_t height_ = 0;
    unsigned bits_ = 0;
    Coding coding_ = plain;
    glm::uvec4 masks_{};
    std::array<glm::u8vec4, 256> palette_{};
    Image image_;
};

}  // namespace

Image decode_bmp(std::string_view bytes) { return BmpDecoder(bytes).decode(); }

}  // namespace bitsal::io
