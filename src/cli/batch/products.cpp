#include "cli/batch/products.h"

#include <bitsal/image_file.h>
#include <fmt/core.h>

#include <map>

namespace bitsal::cli {
namespace {

std::vector<Format> picture_formats(const Arguments& arguments) {
    const std::optional<std::string> name = arguments.last("--format");
    if (!name) {
        return {Format::png, Format::exr, Format::raw};
    }
    const std::map<std::string, Format> formats{
        {"png", Format::png}, {"png16", Format::png16}, {"exr", Format::exr}, {"raw", Format::raw}};
    if (!formats.contains(*name)) {
        throw Error(fmt::format("--format must be png, png16, exr or raw, not \"{}\"", *name));
    }
    return {formats.at(*name)};
}

/// OpenEXR's colors are multiplied by their alpha.
FloatImage premultiplied(FloatImage image) {
    for (std::size_t pixel = 0; pixel < image.values.size(); pixel += 4) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            image.values[pixel + channel] *= image.values[pixel + 3];
        }
    }
    return image;
}

std::string encode_color(const Frame& frame, Format format) {
    switch (format) {
        case Format::png16:
            return encode_png16(frame.display);
        case Format::exr:
            return encode_exr(premultiplied(frame.linear));
        case Format::raw:
            return {reinterpret_cast<const char*>(frame.image.rgba.data()),
                    frame.image.rgba.size()};
        default:
            return encode_png(frame.image);
    }
}

}  // namespace

OutputFile Product::file_for(const PictureId& picture) const {
    const std::string name = fill_pattern(pattern, picture);
    return OutputFile(name, name != pattern);
}

std::string Product::encode(const Frame& frame) const {
    if (content == Content::color) {
        return encode_color(frame, format);
    }
    if (content == Content::ids) {
        const Image& image = frame.image;
        return format == Format::npy ? encode_npy(frame.ids, image.width, image.height)
                                     : encode_png16(frame.ids, image.width, image.height);
    }
    const FloatImage& map = content == Content::depth ? frame.depth : frame.normals;
    return format == Format::npy ? encode_npy(map) : encode_exr(map);
}

OptionGroup product_options() {
    return {"Outputs (a name may hold {frame:04}, {name}, {folder} and {index})",
            {{"-o,--output", "FILE", "A .png, .exr or .rgba; - for a pipe. Default: {name}.png"},
             {"--format", "png|png16|exr|raw", "The picture's format. Default: by its name"},
             {"--depth", "FILE.npy|.exr", "Distance along the view axis; 0 for nothing"},
             {"--normals", "FILE.npy|.exr", "Normals in world space"},
             {"--ids", "FILE.npy|.png", "One id a node; 0 for none"},
             {"--record", "FILE.json", "The ids' names, and the camera's intrinsics and pose"}}};
}

std::vector<Product> products_of(const Arguments& arguments, bool numbered) {
    std::vector<Product> products;
    const auto add = [&](Content content, const char* flag, const std::vector<Format>& formats,
                         const std::optional<std::string>& default_name = {}) {
        if (const auto name = arguments.has(flag) ? arguments.last(flag) : default_name) {
            check_standard_output(arguments, flag, content != Content::record);
            products.push_back({content, format_of(flag, *name, formats), flag, *name});
        }
    };
    const std::vector<Format> formats = picture_formats(arguments);
    add(Content::color, "--output", formats,
        std::string(numbered ? "{name}-{frame:04}" : "{name}").append(extension_of(formats[0])));
    add(Content::depth, "--depth", {Format::npy, Format::exr});
    add(Content::normals, "--normals", {Format::npy, Format::exr});
    add(Content::ids, "--ids", {Format::npy, Format::png16});
    add(Content::record, "--record", {Format::json});
    return products;
}

Outputs outputs_for(const std::vector<Product>& products) {
    Outputs outputs;
    for (const auto& [content, format, flag, pattern] : products) {
        outputs.linear |= content == Content::color && format == Format::exr;
        outputs.display |= content == Content::color && format == Format::png16;
        outputs.depth |= content == Content::depth;
        outputs.normals |= content == Content::normals;
        outputs.ids |= content == Content::ids;
    }
    return outputs;
}

}  // namespace bitsal::cli
