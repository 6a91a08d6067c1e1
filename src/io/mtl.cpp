#include "io/mtl.h"

#include <cmath>
#include <set>

#include "io/text_reader.h"

namespace bitsal::io {
namespace {

float mtl_number(TextReader& in) {
    const auto value = static_cast<float>(in.number());
    if (!std::isfinite(value)) {
        in.fail("a value is infinite or not a number");
    }
    return value;
}

/// One to three numbers, for u, v and an unused w.
glm::vec2 read_uv_option(TextReader& in, float default_v) {
    const float u = mtl_number(in);
    const auto v = static_cast<float>(in.try_number().value_or(default_v));
    in.try_number();
    return {u, std::isfinite(v) ? v : default_v};
}

/// False if `word` is not an option.
bool read_map_option(std::string_view word, TextReader& in, MtlMap& map) {
    static const std::set<std::string> without_effect{"-blendu", "-blendv", "-boost",     "-cc",
                                                      "-texres", "-type",   "-colorspace"};
    const std::string option = lowercase(word);
    if (option == "-s") {
        map.scale = read_uv_option(in, 1);
    } else if (option == "-o") {
        map.offset = read_uv_option(in, 0);
    } else if (option == "-t" || option == "-mm") {
        read_uv_option(in, 0);
    } else if (option == "-bm") {
        map.bump_strength = mtl_number(in);
    } else if (option == "-clamp") {
        map.clamps = is_word(in.word(), "on");
    } else if (option == "-imfchan") {
        const std::size_t channel = std::string_view("rgbm").find(lowercase(in.word()));
        map.channel = channel < 4 ? std::optional<int>(channel) : std::nullopt;
    } else if (without_effect.contains(option)) {
        in.word();
    } else {
        return false;
    }
    return true;
}

/// Options stand before or after the file's name, which may hold blanks.
MtlMap read_map(TextReader& in) {
    MtlMap map;
    std::string_view name;
    while (true) {
        const std::string_view word = in.any_word();
        if (word.empty() || (!name.empty() && word == "#")) {
            break;
        }
        if (!read_map_option(word, in, map)) {
            name = {name.empty() ? word.begin() : name.begin(), word.end()};
        }
    }
    in.skip_comment();
    map.file = bare_name(name);
    return map;
}

void read_mtl_statement(std::string keyword, TextReader& in, MtlMaterial& material) {
    static const std::set<std::string> colors{"kd", "ks", "ke"};
    static const std::set<std::string> numbers{"ns", "d", "tr", "illum", "pr", "pm", "ps", "pc"};
    static const std::set<std::string> short_maps{"bump", "norm", "disp", "decal", "refl"};
    if (keyword.starts_with("map_") && short_maps.contains(keyword.substr(4))) {
        keyword.erase(0, 4);
    }
    if (keyword.starts_with("map_") || short_maps.contains(keyword)) {
        if (MtlMap map = read_map(in); !map.file.empty()) {
            material.maps[keyword] = std::move(map);
        }
    } else if (colors.contains(keyword) || numbers.contains(keyword)) {
        glm::vec3 value(mtl_number(in));
        if (colors.contains(keyword) && in.has_word()) {
            value.g = mtl_number(in);
            value.b = mtl_number(in);
        }
        material.values[keyword] = value;
    }
}

}  // namespace

MtlFile parse_mtl(FileStream& file) {
    constexpr std::size_t most_faults = 10;
    MtlFile parsed;
    TextReader in(file);
    while (parsed.faults.size() < most_faults && in.next_line()) {
        const std::string keyword = lowercase(in.word());
        try {
            if (keyword == "newmtl") {
                parsed.materials.push_back({in.rest_of_line()});
            } else if (keyword.find_first_of(",;\xc2") != std::string::npos) {
                in.fail("expected spaces between the words of " + in_quotes(keyword));
            } else if (!parsed.materials.empty()) {
                read_mtl_statement(keyword, in, parsed.materials.back());
            }
        } catch (const Error& error) {
            parsed.faults.emplace_back(error.what());
        }
    }
    return parsed;
}

}  // namespace bitsal::io
