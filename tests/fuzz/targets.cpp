#include "fuzz/targets.h"

#include <bitsal/error.h>
#include <bitsal/image_file.h>
#include <bitsal/load.h>

#include <map>
#include <sstream>

#include "cli/batch/camera_json.h"
#include "io/readers.h"

namespace bitsal::fuzz {
namespace {

std::size_t primitives_in(const Scene& scene) {
    std::size_t count = 0;
    for (NodeId id = 0; id < scene.size(); ++id) {
        const Node& node = scene.node(id);
        for (const Part& part : node.parts) {
            count += part.mesh->primitive_count() * std::max<std::size_t>(node.instances.size(), 1);
        }
    }
    return count;
}

/// What a reader accepts, the renderer must be able to pose and prepare.
void read_and_prepare(const std::filesystem::path& path) {
    const Scene scene = io::read_model(path, {}).scene;
    try {
        if (primitives_in(scene) > 0) {
            renderer().bounds(scene, {.time = 0.5});
        }
    } catch (const Error& error) {
        throw std::logic_error(std::string("the reader let this through: ") + error.what());
    }
}

/// An OBJ file, then its MTL file.
void fuzz_obj(std::string_view input) {
    const std::filesystem::path model = save("model.obj", take_part(input));
    save("model.mtl", input);
    read_and_prepare(model);
}

void fuzz_ply_stl(std::string_view input) {
    read_and_prepare(save(input.starts_with("ply") ? "model.ply" : "model.stl", input));
}

/// A glTF or GLB file, then its buffer.
void fuzz_gltf(std::string_view input) {
    const std::filesystem::path model = save("model.gltf", take_part(input));
    save("model.bin", input);
    read_and_prepare(model);
}

void fuzz_image(std::string_view input) {
    const std::filesystem::path path = save("picture", input);
    bool is_whole = false;
    if (input.starts_with("#?") || input.starts_with("v/1")) {
        const FloatImage image = read_hdr_image(path);
        is_whole = image.values.size() == std::size_t{3} * image.width * image.height;
    } else {
        const Image image = read_image(path);
        is_whole =
            image.rgba.size() == std::size_t{4} * image.width * image.height &&
            (!input.starts_with("\x89PNG") || read_image16(path).rgba.size() == image.rgba.size());
    }
    if (!is_whole) {
        throw std::logic_error("the pixels do not match the image's size");
    }
}

/// One a line: "--FLAG VALUE", or "KEY=VALUE" as `--set` takes it.
LoadOptions options_in(std::string_view arguments) {
    LoadOptions options;
    std::istringstream lines{std::string(arguments)};
    for (std::string line; std::getline(lines, line);) {
        // Arguments are trusted to name any file, even one to compile, so they get no paths.
        std::erase_if(line, [](char c) { return c == '/' || c == '\\'; });
        if (const std::size_t blank = line.find(' '); line.starts_with("--")) {
            options.flags[line.substr(0, blank)] = line.substr(blank + 1);
        } else {
            options.overrides.push_back(line);
        }
    }
    return options;
}

/// A scene file, then arguments, then a scene file that it may extend.
void fuzz_scene(std::string_view input) {
    const std::filesystem::path path = save("scene.toml", take_part(input));
    const LoadOptions options = options_in(take_part(input));
    save("base.toml", input);
    const Document document = load(path, options);
    if (primitives_in(document.scene) < 40) {
        render_small(document.scene, document.settings);
    } else {
        pose_scene(document.scene, document.settings.time, document.settings.animation);
    }
}

/// A list of cameras, then an output's name pattern, then an input's name.
void fuzz_batch(std::string_view input) {
    const std::filesystem::path list = save("cameras.json", take_part(input));
    const std::string_view pattern = take_part(input);
    const cli::PictureId picture{input, 7, -12};
    cli::fill_pattern(pattern, picture);

    Settings settings;
    for (const std::vector cameras = cli::read_camera_list(list);
         const auto& [field, value] : cameras.back()) {
        field->set(settings, value);
    }
    const Scene scene = one_triangle();
    cli::frame_record(picture, 0, scene, render_small(scene, settings));
}

}  // namespace

std::optional<std::string> run_target(const std::string& target, std::string_view input) try {
    static const std::map<std::string, void (*)(std::string_view)> targets{
        {"obj", fuzz_obj},           {"ply_stl", fuzz_ply_stl}, {"gltf", fuzz_gltf},
        {"image", fuzz_image},       {"scene", fuzz_scene},     {"batch", fuzz_batch},
        {"library", edit_and_render}};
    targets.at(target)(input);
    return std::nullopt;
} catch (const Error& error) {
    return error.what();
}

}  // namespace bitsal::fuzz
