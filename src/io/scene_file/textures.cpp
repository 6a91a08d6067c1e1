// Textures from picture files and from patterns.
#include <bitsal/limits.h>
#include <bitsal/patterns.h>

#include "io/image_decode.h"
#include "io/scene_file/reader.h"

namespace bitsal::io::scene_file {
namespace {

enum class PatternKind : std::uint8_t { checker, tiles, noise, gradient, leaf, ripples };

constexpr Range cell_range{1, 4096};

std::vector<glm::vec4> read_colors(Table& table, const std::vector<glm::vec4>& fallback) {
    const Value* given = table.get("colors");
    if (given != nullptr && given->list().empty()) {
        given->fail("'colors' needs at least one color");
    }
    return given ? read_list<glm::vec4>(given) : fallback;
}

Checker read_checker(Table& table, const Checker& checker) {
    return {read_colors(table, checker.colors), table.read("cells", checker.cells, cell_range)};
}

Noise read_noise(Table& table, Noise noise) {
    noise.cells = table.read("cells", noise.cells, cell_range);
    noise.octaves = table.read("octaves", noise.octaves, {1, 12});
    noise.seed = table.read("seed", noise.seed, seed_range);
    return noise;
}

Tiles read_tiles(Table& table) {
    Tiles tiles;
    tiles.checker = read_checker(table, tiles.checker);
    tiles.grout = table.read("grout", tiles.grout);
    tiles.gap = table.read("gap", tiles.gap, zero_to_one);
    tiles.stagger = table.read("stagger", tiles.stagger, zero_to_one);
    tiles.variation = table.read("variation", tiles.variation, zero_to_one);
    tiles.mottle = table.read("mottle", tiles.mottle, zero_to_one);
    tiles.seed = table.read("seed", tiles.seed, seed_range);
    return tiles;
}

Pattern read_pattern(Table& table, PatternKind kind) {
    switch (kind) {
        case PatternKind::checker:
            return read_checker(table, {});
        case PatternKind::tiles:
            return read_tiles(table);
        case PatternKind::noise:
            return read_noise(table, {.ramp = read_ramp(table, {})});
        case PatternKind::gradient:
            return Gradient{read_ramp(table, {}),
                            table.choose("direction", Gradient{}.direction, {"u", "v", "radial"})};
        case PatternKind::leaf:
            return Leaf{read_ramp(table, Leaf{}.ramp), table.read("vein", Leaf{}.vein)};
        default:
            return Ripples{read_noise(table, Ripples{}.noise),
                           table.read("strength", Ripples{}.strength, at_least_zero)};
    }
}

Texture pattern_texture(Reader& reader, Table& table) {
    table.get_deciding("pattern");
    const PatternKind kind = table.choose(
        "pattern", PatternKind{}, {"checker", "tiles", "noise", "gradient", "leaf", "ripples"});
    const Pattern pattern = read_pattern(table, kind);
    const glm::ivec2 size = table.read("size", glm::ivec2(kind == PatternKind::tiles ? 512 : 256),
                                       {1, limits::texture_side});
    spend(reader.texels, static_cast<double>(size.x) * size.y, limits::generated_texels,
          "generated texels", table.value());
    Texture texture{std::make_shared<TextureSource>(
        TextureSource{table.value().key, [pattern, size] { return paint(pattern, size); }})};
    if (kind == PatternKind::gradient || kind == PatternKind::leaf) {
        // Their opposite edges differ, and would bleed into each other.
        texture.sampler.wrap_u = texture.sampler.wrap_v = Wrap::clamp;
    }
    return texture;
}

Texture file_texture(Reader& reader, const Value& value) {
    const auto [finder, name] = reader.search_for(value);
    const auto [known, is_new] = reader.pictures.try_emplace({value.source.get(), value.text()});
    if (is_new) {
        known->second = texture_file(name, finder, reader.document);
    }
    return {known->second};
}

Texture table_texture(Reader& reader, const Value& value) {
    Table table(value);
    const Value* origin = table.one_of({"file", "pattern"});
    Texture texture;
    if (origin) {
        texture = origin->key == "file" ? file_texture(reader, *table.get_deciding("file"))
                                        : pattern_texture(reader, table);
    }
    if (table.get("repeat")) {
        texture.sampler.wrap_u = texture.sampler.wrap_v = Wrap::repeat;
    }
    table.read_fields(sampler_fields(), texture.sampler);
    texture.uv_set = table.read("uv_set", 0, zero_to_one);
    texture.uv_transform =
        Transform2D{table.read("offset", glm::dvec2(0)), table.read("angle", 0.0),
                    table.read("repeat", glm::dvec2(1))}
            .matrix();
    table.finish();
    if (!origin) {
        value.fail("texture " + in_quotes(value.key) + " needs a 'file' or a 'pattern'");
    }
    return texture;
}

}  // namespace

Ramp read_ramp(Table& table, Ramp ramp) {
    ramp.colors = read_colors(table, ramp.colors);
    if (const Value* stops = table.get("stops")) {
        for (const Value& stop : stops->list()) {
            ramp.stops.push_back(read_as<double>(stop, zero_to_one));
        }
        if (ramp.stops.size() != ramp.colors.size() || !std::ranges::is_sorted(ramp.stops)) {
            stops->fail("'stops' must have one number for each color, in rising order");
        }
    }
    return ramp;
}

Texture read_texture(Reader& reader, const Value& value) {
    if (value.is_table()) {
        return table_texture(reader, value);
    }
    const std::string name = value.text();
    const bool is_path =
        !reader.textures.by_name.contains(name) && name.find('.') != std::string::npos;
    return is_path ? file_texture(reader, value) : reader.textures.find(value, "texture");
}

}  // namespace bitsal::io::scene_file
