#include "scene/stage_fields.h"

#include <bitsal/error.h>
#include <fmt/format.h>

#include <sstream>

#include "scene/member_field.h"
#include "scene/nearest_name.h"

namespace bitsal {
namespace {

constexpr Described<Show> every_stage_picture[] = {
    {Show::vertices, "vertices", "Every vertex, where the vertex stage puts it"},
    {Show::wireframe, "wireframe", "The edges of every triangle, hidden or not"},
    {Show::frustum, "frustum", "The camera from outside, and what it keeps, clips and culls"},
    {Show::tiles, "tiles", "How many triangles each tile has to rasterize"},
    {Show::overdraw, "overdraw", "How many triangles cover each pixel"},
    {Show::triangles, "triangles", "The nearest triangle at each pixel, each in its own color"},
    {Show::depth, "depth", "The depth buffer, as distance from the eye"},
    {Show::normals, "normals", "Interpolated normals, in world space"},
    {Show::uvs, "uvs", "Interpolated texture coordinates"},
    {Show::mip_level, "mip-level", "The mip level at which the base map is read"},
    {Show::shadow_map, "shadow-map", "Depth as the first light with shadows sees it"},
    {Show::shadow_term, "shadow-term", "How much of that light passes the shadow test"},
    {Show::god_rays, "god-rays", "The light that fog scatters toward the eye, alone"},
    {Show::nan, "nan", "Pixels whose color is NaN or infinite"},
    {Show::final, "final", "The finished picture"},
};

constexpr Described<Mistake> every_mistake[] = {
    {Mistake::swapped_view, "swapped-view", "The view matrix rotates first and translates second"},
    {Mistake::no_near_clip, "no-near-clip", "Vertices behind the eye are divided by their w"},
    {Mistake::reversed_winding, "reversed-winding", "Clockwise triangles count as front faces"},
    {Mistake::no_fill_rule, "no-fill-rule", "A sample on a shared edge goes to both triangles"},
    {Mistake::no_depth_test, "no-depth-test", "The last triangle drawn wins, not the nearest"},
    {Mistake::affine_texturing, "affine-texturing", "Varyings are interpolated without 1 / w"},
    {Mistake::no_mipmaps, "no-mipmaps", "Textures are read at full size, however far away"},
    {Mistake::model_matrix_normals, "model-matrix-normals",
     "Normals are transformed by the model matrix"},
    {Mistake::flipped_shadow_y, "flipped-shadow-y", "Shadow maps are read upside down"},
    {Mistake::no_shadow_bias, "no-shadow-bias", "Surfaces are tested against their own depth"},
    {Mistake::unmoved_shadows, "unmoved-shadows", "Shadows are drawn without skins and deformers"},
    {Mistake::culled_casters, "culled-casters", "What the camera cannot see casts no shadow"},
    {Mistake::rays_past_surface, "rays-past-surface", "God rays march on through surfaces"},
    {Mistake::no_srgb, "no-srgb", "Linear light is written without sRGB encoding"},
};

template <class Value>
std::vector<std::string_view> names_of(std::span<const Described<Value>> list) {
    std::vector<std::string_view> names(list.size());
    std::ranges::transform(list, names.begin(), &Described<Value>::name);
    return names;
}

FieldValue mistakes_as_text(const Settings& settings) {
    std::vector<std::string_view> names;
    for (const auto& [mistake, name, description] : every_mistake) {
        if (settings.mistakes.contains(mistake)) {
            names.push_back(name);
        }
    }
    return fmt::format("{}", fmt::join(names, ","));
}

void set_mistakes(Settings& settings, const FieldValue& value) {
    std::string text = std::get<std::string>(value);
    std::ranges::replace(text, ',', ' ');
    std::istringstream words(text);
    settings.mistakes.clear();
    for (std::string name; words >> name;) {
        const auto* found = std::ranges::find(every_mistake, name, &Described<Mistake>::name);
        if (found == std::end(every_mistake)) {
            throw Error(fmt::format("cannot be '{:.80}'{}", name,
                                    suggest_name(name, names_of(classic_mistakes()))));
        }
        settings.mistakes.insert(found->value);
    }
}

}  // namespace

std::span<const Described<Show>> stage_pictures() { return every_stage_picture; }
std::span<const Described<Mistake>> classic_mistakes() { return every_mistake; }

std::vector<Field<Settings>> stage_fields() {
    using enum FieldType;
    const auto progress = [](std::string_view key, std::string_view help, auto member) {
        return member_field({key, integer, help, {0, 2e9}}, &Settings::progress, member);
    };
    return {
        member_field({.key = "stages.show",
                      .type = choice,
                      .help = "Picture one stage; `bitsal stages --help` lists them",
                      .choices = names_of(stage_pictures()),
                      .flag = "--show",
                      .argument = "NAME"},
                     &Settings::show),
        {{.key = "stages.mistake",
          .type = text,
          .help = "Make classic mistakes; `bitsal stages --help` lists them",
          .flag = "--mistake",
          .argument = "NAME,..."},
         mistakes_as_text,
         set_mistakes},
        progress("stages.triangles", "Stop after this many triangles", &Progress::triangles),
        progress("stages.tiles", "Stop after this many tiles", &Progress::tiles),
    };
}

}  // namespace bitsal
