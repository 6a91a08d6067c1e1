// A load is a stack of layers: perhaps a model, then scene files that each extend the one below,
// then `--set`. They merge into one tree, which is read once.
#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <fmt/core.h>

#include "io/readers.h"
#include "io/scene_file/reader.h"

namespace bitsal::io::scene_file {
namespace {

namespace fs = std::filesystem;

constexpr int longest_chain = 32;

void check_format(const Value& file) {
    const Value* format = file.find("format");
    if (format != nullptr && read_as<double>(*format) != 1) {
        format->fail("this version of bitsal reads only 'format = 1'");
    }
}

void read_base_model(Reader& reader, const fs::path& path) {
    const std::vector<fs::path> files = std::move(reader.document.files);
    reader.document = read_model(path, reader.options);
    reader.document.files.insert(reader.document.files.begin(), files.begin(), files.end());
}

/// The file, merged over all that it extends.
Value read_layers(Reader& reader, const fs::path& path, const FileFinder& finder, int layer) {
    const auto source = std::make_shared<Source>(Source{path.string(), finder, layer});
    reader.first_layer = layer;
    if (lowercase(path.extension().string()) != ".toml") {
        read_base_model(reader, path);
        return {.source = source};
    }
    if (std::error_code error; fs::file_size(path, error) > limits::scene_file_bytes && !error) {
        throw Error(fmt::format("{}: a scene file can have at most {} bytes", path.string(),
                                limits::scene_file_bytes));
    }
    // A model in a subfolder may reach what the scene file can.
    if (layer == -1) {
        reader.options.roots.push_back(path.parent_path());
    }
    Value file = parse_toml(read_file(path), source);
    check_format(file);
    const Value* extends = file.find("extends");
    if (!extends) {
        return file;
    }
    const std::vector<fs::path> chain = reader.document.files;
    const fs::path base_path = reader.find_file(*extends);
    for (const fs::path& earlier : chain) {
        if (std::error_code ignored; fs::equivalent(earlier, base_path, ignored)) {
            extends->fail(in_quotes(extends->text()) + " would extend itself");
        }
    }
    if (layer < -longest_chain) {
        extends->fail(fmt::format("more than {} files extend each other", longest_chain));
    }
    Value base = read_layers(reader, base_path, finder.beside(base_path), layer - 1);
    merge(base, std::move(file));
    return base;
}

/// An override that adds what nothing uses has almost surely misspelled a name.
template <class T>
void check_overrides_used(const Reader& reader, const Value* section, const Named<T>& named,
                          std::string_view what, const std::set<std::string>& model_names = {}) {
    for (const Value& entry : entries_of(section)) {
        if (entry.layer() > reader.first_layer && !named.used.contains(entry.key) &&
            !model_names.contains(entry.key) && !entry.source->finder) {
            std::vector<std::string_view> names(model_names.begin(), model_names.end());
            names.insert(names.end(), named.used.begin(), named.used.end());
            fail_unknown(entry, what, entry.key, names);
        }
    }
}

void read_document(Reader& reader, const Value& tree) {
    Table root(tree);
    for (const char* key : {"format", "extends", "textures", "materials", "groups", "nodes",
                            "lights", "cameras", "parameters", "screen_passes"}) {
        root.get(key);
    }
    read_settings(reader, root);
    for (const Value& texture : entries_of(tree.find("textures"))) {
        reader.textures.by_name[texture.key] = read_texture(reader, texture);
    }
    const Value* materials = tree.find("materials");
    const std::set<std::string> model_materials =
        edit_materials(reader, reader.document.scene, materials, "materials");
    for (const Value& material : entries_of(materials)) {
        if (!model_materials.contains(material.key)) {
            reader.materials.by_name[material.key] =
                read_material(reader, material, "materials." + toml_key(material.key));
        }
    }
    const Blueprints roots = read_nodes(reader, tree);
    make_meshes(reader);
    build_scene(reader.document, roots);
    finish_settings(reader, tree);
    check_overrides_used(reader, materials, reader.materials, "material", model_materials);
    check_overrides_used(reader, tree.find("groups"), reader.groups, "group");
}

}  // namespace
}  // namespace bitsal::io::scene_file

namespace bitsal {

Document load(const std::filesystem::path& path, const LoadOptions& options) {
    using namespace io::scene_file;
    Value overrides = parse_overrides(options.overrides);
    if (const Value* extends = overrides.find("extends")) {
        extends->fail("only a file can extend another");
    }
    check_format(overrides);

    Reader reader{.options = options, .document = {.files = {path}}};
    Value tree = read_layers(reader, path, io::FileFinder(path, options), -1);
    merge(tree, std::move(overrides));
    read_document(reader, tree);

    Document& document = reader.document;
    for (const std::string& file : {document.settings.environment_file, document.settings.shader}) {
        if (file.find('.') != std::string::npos) {
            document.files.emplace_back(file);  // A flag may have named it.
        }
    }
    std::set<std::filesystem::path> seen;
    std::erase_if(document.files, [&](const std::filesystem::path& file) {
        return !seen.insert(std::filesystem::absolute(file).lexically_normal()).second;
    });
    return std::move(document);
}

}  // namespace bitsal
