#include <bitsal/error.h>
#include <bitsal/image_file.h>
#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>

#include "io/codecs.h"

namespace bitsal {
namespace {

static_assert(std::endian::native == std::endian::little, "files are read and written as is");

void check_shape(int width, int height, int channels, std::size_t values) {
    if (width < 1 || height < 1 || (channels != 1 && channels != 3 && channels != 4) ||
        values != static_cast<std::size_t>(width) * height * channels) {
        throw Error(fmt::format("{} values are not a {} x {} picture of 1, 3 or 4 channels", values,
                                width, height));
    }
}

void check_shape(const FloatImage& image) {
    check_shape(image.width, image.height, image.channels, image.values.size());
}

std::string big_endian_bytes(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

void append_png_chunk(std::string& file, std::string_view type, std::string_view data) {
    file += big_endian_bytes(data.size());
    const std::size_t start = file.size();
    file.append(type).append(data);
    file += big_endian_bytes(libdeflate_crc32(0, &file[start], file.size() - start));
}

struct PngLayout {
    int width;
    int height;
    int channels;
    int bits;
};

/// Stores each row as its difference from the row above (PNG's Up filter), which is nearly free
/// and compresses renders well. `fill_row(y, bytes)` may write one byte past the row.
template <class FillRow>
std::vector<std::uint8_t> filtered_rows(const PngLayout& layout, FillRow fill_row) {
    constexpr std::uint8_t up_filter = 2;
    const std::size_t size = std::size_t{1} * layout.width * layout.channels * layout.bits / 8;
    std::vector<std::uint8_t> rows((size + 1) * layout.height);
    std::vector<std::uint8_t> row(size + 1);
    std::vector<std::uint8_t> above(size + 1);
    for (std::size_t y = 0; y < static_cast<std::size_t>(layout.height); ++y) {
        fill_row(y, row.data());
        std::uint8_t* out = &rows[y * (size + 1)];
        *out = up_filter;
        std::transform(row.begin(), row.end() - 1, above.begin(), out + 1, std::minus<>());
        row.swap(above);
    }
    return rows;
}

std::string png_file(const PngLayout& layout, std::vector<std::uint8_t> rows) {
    constexpr int fastest_level = 1;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(fastest_level), libdeflate_free_compressor);
    if (!compressor) {
        throw std::bad_alloc();
    }
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
    const auto buffer = std::make_unique_for_overwrite<char[]>(room);
    const std::string_view compressed(
        buffer.get(),
        libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), buffer.get(), room));
    rows = std::vector<std::uint8_t>();

    const char color_type = layout.channels == 1 ? '\0' : layout.channels == 3 ? '\2' : '\6';
    std::string file = "\x89PNG\r\n\x1a\n";
    append_png_chunk(file, "IHDR",
                     big_endian_bytes(layout.width) + big_endian_bytes(layout.height) +
                         std::string{static_cast<char>(layout.bits), color_type, 0, 0, 0});
    constexpr std::size_t chunk_size = 1 << 22;
    for (std::size_t at = 0; at < compressed.size(); at += chunk_size) {
        append_png_chunk(file, "IDAT", compressed.substr(at, chunk_size));
    }
    append_png_chunk(file, "IEND", "");
    return file;
}

/// `sample(i)` is the picture's i-th value, from 0 to 65535.
template <class Sample>
std::string png16_file(int width, int height, int channels, Sample sample) {
    const PngLayout layout{width, height, channels, 16};
    const std::size_t count = std::size_t{1} * width * channels;
    return png_file(layout, filtered_rows(layout, [&](std::size_t y, std::uint8_t* row) {
                        for (std::size_t i = 0; i < count; ++i) {
                            const std::uint32_t value = sample(y * count + i);
                            row[2 * i] = value >> 8;
                            row[2 * i + 1] = value & 0xff;
                        }
                    }));
}

bool is_opaque(const Image& image) {
    std::uint8_t common_bits = 0xff;
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
        common_bits &= image.rgba[i];
    }
    return common_bits == 0xff;
}

std::string npy_file(const char* type, int width, int height, int channels,
                     std::span<const std::byte> data) {
    std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}{}), }}", type,
                    height, width, channels == 1 ? "" : fmt::format(", {}", channels));
    // With the ten bytes before it and its newline, the header ends on a multiple of 64.
    constexpr char header_size = 128 - 10;
    header.resize(header_size - 1, ' ');
    std::string file = "\x93NUMPY" + std::string{1, 0, header_size, 0} + header + '\n';
    file.append(reinterpret_cast<const char*>(data.data()), data.size());
    return file;
}

}  // namespace

std::string encode_png(const Image& image) {
    check_shape(image.width, image.height, 4, image.rgba.size());
    const PngLayout layout{image.width, image.height, is_opaque(image) ? 3 : 4, 8};
    const std::size_t width = image.width;
    const std::size_t step = layout.channels;
    return png_file(layout, filtered_rows(layout, [&](std::size_t y, std::uint8_t* row) {
                        // Without alpha, each pixel's fourth byte is overwritten by the next.
                        const std::uint8_t* pixels = &image.rgba[y * width * 4];
                        for (std::size_t x = 0; x < width; ++x) {
                            std::memcpy(row + x * step, pixels + x * 4, 4);
                        }
                    }));
}

void write_png(const std::filesystem::path& path, const Image& image) {
    write_file(path, encode_png(image));
}

std::string encode_png16(const FloatImage& image) {
    check_shape(image);
    return png16_file(image.width, image.height, image.channels, [&](std::size_t i) {
        const double value = image.values[i] > 0 ? std::min(image.values[i], 1.0f) : 0;
        return std::lround(65535 * value);
    });
}

std::string encode_png16(std::span<const std::uint32_t> ids, int width, int height) {
    check_shape(width, height, 1, ids.size());
    if (const std::uint32_t highest = std::ranges::max(ids); highest > 65535) {
        throw Error(fmt::format("id {} does not fit a 16-bit PNG; use .npy", highest));
    }
    return png16_file(width, height, 1, [&](std::size_t i) { return ids[i]; });
}

std::string encode_exr(const FloatImage& image) {
    check_shape(image);
    return io::exr_file(image);
}

std::string encode_npy(const FloatImage& image) {
    check_shape(image);
    return npy_file("<f4", image.width, image.height, image.channels,
                    std::as_bytes(std::span(image.values)));
}

std::string encode_npy(std::span<const std::uint32_t> ids, int width, int height) {
    check_shape(width, height, 1, ids.size());
    return npy_file("<u4", width, height, 1, std::as_bytes(ids));
}

}  // namespace bitsal
