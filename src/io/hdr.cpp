// Radiance HDR: pictures of linear light, in four bytes a pixel.
#include <cmath>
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

}  // namespace bitsal::io
