// The fields of what a node carries: a camera, a light or materials.
#include "scene/member_field.h"

namespace bitsal {

const std::vector<Field<Lens>>& lens_fields() {
    using enum FieldType;
    static const std::vector fields{
        member_field({"fov", number, "Vertical field of view, in degrees", {0, 180, true}},
                     &Lens::fov),
        member_field({"ortho", number, "Be orthographic, and see this much height", above_zero},
                     &Lens::ortho),
        member_field({"near", number, "Cut off what is nearer than this", at_least_zero},
                     &Lens::near),
        member_field({"far", number, "Cut off what is farther than this", above_zero}, &Lens::far),
    };
    return fields;
}

const std::vector<Field<Light>>& light_fields() {
    using enum FieldType;
    static const std::vector fields{
        member_field({"type", choice, "The kind of light", {}, {"directional", "point", "spot"}},
                     &Light::type),
        member_field({"color", color, "The light's color", at_least_zero}, &Light::color),
        member_field({"intensity", number, "What white matte shows, one unit away", at_least_zero},
                     &Light::intensity),
        member_field({"range", number, "Where a point or spot has faded to nothing", above_zero},
                     &Light::range),
        member_field({"inner_angle", number, "Degrees off axis where a spot fades", {0, 90}},
                     &Light::inner_angle),
        member_field({"outer_angle", number, "Degrees off axis where a spot ends", {0, 90, true}},
                     &Light::outer_angle),
        member_field({"casts_shadows", boolean, "Whether it has a shadow map"},
                     &Light::casts_shadows),
        member_field({"softness", number, "Extra radius of the shadow filter, in texels", {0, 64}},
                     &Light::softness),
        member_field({"god_rays", boolean, "Whether it lights the fog"}, &Light::god_rays),
    };
    return fields;
}

const std::vector<Field<Material>>& material_fields() {
    using enum FieldType;
    static const std::vector fields{
        member_field({"color", rgba, "The base color and alpha", at_least_zero},
                     &Material::base_color),
        member_field({"use_vertex_colors", boolean, "Whether vertex colors tint the base color"},
                     &Material::use_vertex_colors),
        member_field({"alpha_mode", choice, "What alpha does", {}, {"opaque", "mask", "blend"}},
                     &Material::alpha_mode),
        member_field({"alpha_cutoff", number, "A mask drops fragments of lower alpha", zero_to_one},
                     &Material::alpha_cutoff),
        member_field({"double_sided", boolean, "Whether back faces are drawn"},
                     &Material::double_sided),
    };
    return fields;
}

const std::vector<Field<Pass>>& pass_fields() {
    using enum FieldType;
    static const std::vector fields{
        member_field({"shader", shader, "The surface shader"}, &Pass::shader),
        member_field({"cull", choice, "Which faces are dropped", {}, {"none", "back", "front"}},
                     &Pass::cull),
        member_field({.key = "blend",
                      .type = choice,
                      .help = "How a fragment combines with what is behind it",
                      .choices = {"opaque", "alpha", "additive", "multiply"}},
                     &Pass::blend),
        member_field({.key = "depth_compare",
                      .type = choice,
                      .help = "When a fragment passes the depth test",
                      .choices = {"nearer", "nearer-or-equal", "equal", "farther",
                                  "farther-or-equal", "always"}},
                     &Pass::depth_compare),
        member_field({"depth_write", boolean, "Whether fragments write their depth"},
                     &Pass::depth_write),
        member_field({"shadow", choice, "Whether it casts shadows", {}, {"off", "on", "two-sided"}},
                     &Pass::shadow),
        member_field({"line_width", number, "In pixels", {0, 1024, true}}, &Pass::line_width),
        member_field({"point_size", number, "In pixels", {0, 1024, true}}, &Pass::point_size),
    };
    return fields;
}

const std::vector<Field<Sampler>>& sampler_fields() {
    using enum FieldType;
    static const std::vector<std::string_view> filters{"nearest", "linear"};
    static const std::vector<std::string_view> wraps{"repeat", "clamp", "mirror"};
    static const std::vector fields{
        member_field({"magnify", choice, "The filter up close", {}, filters}, &Sampler::magnify),
        member_field({"minify", choice, "The filter far away", {}, filters}, &Sampler::minify),
        member_field({"mip", choice, "How mip levels mix", {}, {"none", "nearest", "linear"}},
                     &Sampler::mip),
        member_field({"wrap_u", choice, "What lies left and right", {}, wraps}, &Sampler::wrap_u),
        member_field({"wrap_v", choice, "What lies above and below", {}, wraps}, &Sampler::wrap_v),
    };
    return fields;
}

}  // namespace bitsal
