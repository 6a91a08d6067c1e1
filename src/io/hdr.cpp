// Pictures of linear light: Radiance HDR and OpenEXR.
#include <tinyexr.h>

#include <cmath>
#include <cstdlib>
#include <memory>
#include <span>
#include <sstream>

#include "io/byte_reader.h"
#include "io/codecs.h"

namespace bitsal::io {
namespace {

std::string_view radiance_line(ByteReader& in) {
    const std::string_view line = in.take(std::min(in.rest().find('\n'), in.rest().size()) + 1);
    return line.substr(0, line.find_last_not_of("\r\n") + 1);
}

/// A row is four bytes a pixel, or else a marker and then each channel in runs.
void read_radiance_row(ByteReader& in, std::vector<std::uint8_t>& row) {
    const std::size_t width = row.size() / 4;
    const std::string marker{2, 2, static_cast<char>(width >> 8), static_cast<char>(width)};
    if (width < 8 || !in.rest().starts_with(marker)) {
        std::memcpy(row.data(), in.take(row.size()).data(), row.size());
        return;
    }
    in.take(marker.size());
    for (std::size_t channel = 0; channel < 4; ++channel) {
        for (std::size_t x = 0; x < width;) {
            const unsigned code = in.u8();
            const bool repeats = code > 128;
            const std::size_t count = repeats ? code - 128 : code;
            if (count > width - x) {
                throw Error("damaged HDR: a run passes the end of its row");
            }
            const std::string_view bytes = in.take(repeats ? 1 : count);
            for (std::size_t i = 0; i < count; ++i) {
                row[4 * x++ + channel] = bytes[repeats ? 0 : i];
            }
        }
    }
}

/// Runs a tinyexr call, which takes a place for its message.
template <class Call>
void call_tinyexr(Call call) {
    const char* message = nullptr;
    const int status = call(&message);
    const std::unique_ptr<const char, void (*)(const char*)> owner(message, FreeEXRErrorMessage);
    if (status != TINYEXR_SUCCESS) {
        const std::string cause = message ? message : "it is damaged";
        throw Error("unreadable OpenEXR: " + cause.substr(0, cause.find('\n')));
    }
}

/// tinyexr trusts the sizes in a header, and takes every channel for a full one of floats.
void check_exr_header(std::string_view bytes) {
    EXRVersion version{};
    call_tinyexr([&](const char**) {
        return ParseEXRVersionFromMemory(&version, unsigned_bytes(bytes), bytes.size());
    });
    if (version.multipart != 0 || version.non_image != 0) {
        throw Error("deep and multi-part OpenEXR files are not read");
    }
    EXRHeader header;
    InitEXRHeader(&header);
    const std::unique_ptr<EXRHeader, int (*)(EXRHeader*)> owner(&header, FreeEXRHeader);
    call_tinyexr([&](const char** message) {
        return ParseEXRHeaderFromMemory(&header, &version, unsigned_bytes(bytes), bytes.size(),
                                        message);
    });
    for (const EXRChannelInfo& channel : std::span(header.channels, header.num_channels)) {
        if (channel.pixel_type == TINYEXR_PIXELTYPE_UINT || channel.x_sampling != 1 ||
            channel.y_sampling != 1) {
            throw Error("OpenEXR channels of integers or of reduced resolution are not read");
        }
    }
    constexpr std::uint64_t best_ratio = 1032;
    const std::uint64_t most_pixels = bytes.size() * best_ratio / std::max(header.num_channels, 1);
    const EXRBox2i& window = header.data_window;
    check_image_size(std::int64_t{window.max_x} - window.min_x + 1,
                     std::int64_t{window.max_y} - window.min_y + 1, most_pixels);
    if (header.tiled != 0) {
        check_image_size(header.tile_size_x, header.tile_size_y, most_pixels);
    }
}

}  // namespace

FloatImage decode_radiance(std::string_view bytes) {
    ByteReader in(bytes);
    for (auto line = radiance_line(in); !line.empty(); line = radiance_line(in)) {
        if (line.starts_with("FORMAT=") && !line.ends_with("rgbe")) {
            throw Error("the HDR holds XYZ, not RGB");
        }
    }
    std::string y_axis;
    std::string x_axis;
    FloatImage image{.channels = 3};
    std::istringstream(std::string(radiance_line(in))) >> y_axis >> image.height >> x_axis >>
        image.width;
    if ((y_axis != "-Y" && y_axis != "+Y") || x_axis != "+X") {
        throw Error("the HDR's size is not given as '-Y height +X width'");
    }
    // A run of 127 pixels takes two bytes in each of four channels.
    check_image_size(image.width, image.height, in.rest().size() * 16);
    image.values.resize(std::size_t{3} * image.width * image.height);

    std::vector<std::uint8_t> row(std::size_t{4} * image.width);
    for (int i = 0; i < image.height; ++i) {
        read_radiance_row(in, row);
        const std::size_t y = y_axis == "-Y" ? i : image.height - 1 - i;
        float* values = &image.values[y * image.width * 3];
        for (std::size_t x = 0; x < row.size(); x += 4) {
            // The three channels share the fourth as their exponent.
            const float scale = row[x + 3] == 0 ? 0 : std::ldexp(1.0f, row[x + 3] - 128 - 8);
            for (std::size_t c = 0; c < 3; ++c) {
                *values++ = row[x + c] * scale;
            }
        }
    }
    return image;
}

FloatImage decode_exr(std::string_view bytes) {
    check_exr_header(bytes);
    FloatImage image{.channels = 3};
    float* rgba = nullptr;
    call_tinyexr([&](const char** message) {
        return LoadEXRFromMemory(&rgba, &image.width, &image.height, unsigned_bytes(bytes),
                                 bytes.size(), message);
    });
    const std::unique_ptr<void, void (*)(void*)> owner(rgba, std::free);
    image.values.resize(std::size_t{3} * image.width * image.height);
    for (std::size_t i = 0; i < image.values.size(); ++i) {
        // A sun too bright for half floats is stored as infinity, which would spread to all light.
        constexpr float brightest_half = 65504;
        const float value = rgba[i / 3 * 4 + i % 3];
        image.values[i] = std::isfinite(value) ? value : (value > 0 ? brightest_half : 0);
    }
    return image;
}

}  // namespace bitsal::io
