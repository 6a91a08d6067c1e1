#include "io/image_decode.h"

#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/codecs.h"

namespace bitsal::io {

constexpr std::string_view png_signature = "\x89PNG";
constexpr std::string_view exr_signature = "v/1\x01";

void check_image_size(std::int64_t width, std::int64_t height, std::uint64_t most_pixels,
                      int channels) {
    if (width < 1 || height < 1 || width > limits::texture_side || height > limits::texture_side) {
        throw Error(fmt::format("the image is {} x {}; a side must be from 1 to {} pixels", width,
                                height, limits::texture_side));
    }
    const std::uint64_t harmless_pixels = std::uint64_t{2048} * 2048 * 4 / std::max(channels, 4);
    if (static_cast<std::uint64_t>(width * height) > std::max(most_pixels, harmless_pixels)) {
        throw Error(fmt::format("the file is too short for a {} x {} image", width, height));
    }
}

Image blank_image(std::int64_t width, std::int64_t height, std::uint64_t most_pixels) {
    check_image_size(width, height, most_pixels);
    return {static_cast<int>(width), static_cast<int>(height),
            std::vector<std::uint8_t>(width * height * 4)};
}

void make_opaque_if_invisible(Image& image) {
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
        if (image.rgba[i] != 0) {
            return;
        }
    }
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
        image.rgba[i] = 255;
    }
}

// The content decides, because textures often carry another format's extension.
Image decode_image(std::string_view bytes, const std::string& name) {
    return naming(name, [&] {
        if (bytes.starts_with(png_signature)) {
            return decode_png(bytes);
        }
        if (bytes.starts_with("\xff\xd8")) {
            return decode_jpeg(bytes);
        }
        if (bytes.starts_with("RIFF")) {
            return decode_webp(bytes);
        }
        if (bytes.starts_with("BM")) {
            return decode_bmp(bytes);
        }
        if (could_be_tga(bytes)) {
            return decode_tga(bytes);
        }
        throw Error(bytes.empty() ? "the file is empty"
                                  : "not a PNG, JPEG, WebP, BMP or TGA image");
    });
}

std::shared_ptr<const TextureSource> texture_file(std::string_view name, const FileFinder& finder,
                                                  Document& document) try {
    const std::filesystem::path path = finder.find(name);
    document.files.push_back(path);
    // The working directory may change before a shader asks for the pixels.
    const auto decode = [shown = path.string(), path = std::filesystem::absolute(path)] {
        return decode_image(read_file(path), shown);
    };
    return std::make_shared<TextureSource>(TextureSource{path.string(), decode});
} catch (const Error& error) {
    document.missing.emplace_back(error.what());
    return nullptr;
}

}  // namespace bitsal::io

namespace bitsal {

Image read_image(const std::filesystem::path& path) {
    return io::decode_image(io::read_file(path), path.string());
}

Image16 read_image16(const std::filesystem::path& path) {
    const std::string bytes = io::read_file(path);
    if (bytes.starts_with(io::png_signature)) {
        return io::naming(path, [&] { return io::decode_png16(bytes); });
    }
    const Image narrow = io::decode_image(bytes, path.string());
    Image16 image{narrow.width, narrow.height, std::vector<std::uint16_t>(narrow.rgba.size())};
    std::ranges::transform(narrow.rgba, image.rgba.begin(), [](int value) { return value * 257; });
    return image;
}

FloatImage read_hdr_image(const std::filesystem::path& path) {
    const std::string bytes = io::read_file(path);
    return io::naming(path, [&] {
        if (bytes.starts_with("#?")) {
            return io::decode_radiance(bytes);
        }
        if (!bytes.starts_with(io::exr_signature)) {
            throw Error("not a Radiance HDR or OpenEXR image");
        }
        FloatImage image = io::decode_exr(bytes, false);
        // A sun too bright for half floats is stored as infinity, which would spread to all light.
        constexpr float brightest_half = 65504;
        for (float& value : image.values) {
            value = std::isfinite(value) ? value : (value > 0 ? brightest_half : 0);
        }
        return image;
    });
}

FloatImage read_exr(const std::filesystem::path& path) {
    const std::string bytes = io::read_file(path);
    return io::naming(path, [&] {
        if (!bytes.starts_with(io::exr_signature)) {
            throw Error("not an OpenEXR image");
        }
        return io::decode_exr(bytes, true);
    });
}

}  // namespace bitsal
