// The table of settings, and the flags and validation that follow from it.
#include <bitsal/error.h>
#include <bitsal/image_file.h>
#include <bitsal/limits.h>
#include <fmt/format.h>

#include "scene/calibration_fields.h"
#include "scene/member_field.h"
#include "scene/nearest_name.h"
#include "scene/stage_fields.h"

namespace bitsal {
namespace {

using Setting = Field<Settings>;
using Setter = void (*)(Settings&);

Setting flagged(std::string_view flag, std::string_view argument, Setting field) {
    field.flag = flag;
    field.argument = argument;
    return field;
}

/// Runs `clear` before a value is set, to remove the setting that would hide it.
Setting replacing(Setter clear, Setting field) {
    field.set = [clear, set = field.set](Settings& settings, const FieldValue& value) {
        if (!std::holds_alternative<std::monostate>(value)) {
            clear(settings);
        }
        set(settings, value);
    };
    return field;
}

Setting size_setting() {
    return {{"output.size", FieldType::size, "The picture's size", {1, limits::picture_side}},
            [](const Settings& settings) {
                return to_field_value({}, glm::ivec2(settings.width, settings.height));
            },
            [](Settings& settings, const FieldValue& value) {
                const auto size = from_field_value<glm::ivec2>({}, value);
                settings.width = size.x;
                settings.height = size.y;
            }};
}

Setting environment_setting() {
    return {
        {"lighting.environment", FieldType::file, "An .hdr or .exr of the light from all around"},
        [](const Settings& settings) { return FieldValue(settings.environment_file); },
        [](Settings& settings, const FieldValue& value) {
            const auto& file = std::get<std::string>(value);
            settings.environment =
                file.empty() ? nullptr : std::make_shared<FloatImage>(read_hdr_image(file));
            settings.environment_file = file;
            settings.ambient.reset();
        }};
}

/// Setting any part of the sky turns it on.
template <class T>
Setting sky_setting(const FieldInfo& info, T Sky::*member) {
    const Field<Sky> part = member_field(info, member);
    return {info, [=](const Settings& settings) { return part.get(settings.sky.value_or(Sky{})); },
            [=](Settings& settings, const FieldValue& value) {
                part.set(settings.sky ? *settings.sky : settings.sky.emplace(), value);
            }};
}

Setting sky_switch() {
    return {{"sky.enabled", FieldType::boolean, "Draw the sky instead of the background"},
            [](const Settings& settings) { return FieldValue(settings.sky.has_value()); },
            [](Settings& settings, const FieldValue& value) {
                settings.sky = std::get<bool>(value) ? std::optional(settings.sky.value_or(Sky{}))
                                                     : std::nullopt;
            }};
}

std::vector<Setting> output_settings() {
    using enum FieldType;
    return {
        flagged("--size", "WxH", size_setting()),
        flagged("--msaa", "1|4",
                member_field({"output.msaa", integer, "Samples a pixel", {}, {"1", "4"}},
                             &Settings::msaa)),
        flagged(
            "--supersample", "N",
            member_field({"output.supersample", integer, "Average N x N pixels into each", {1, 16}},
                         &Settings::supersample)),
        flagged("--exposure", "STOPS",
                member_field({"output.exposure", number, "Each stop doubles the light", {-64, 64}},
                             &Settings::exposure)),
        flagged("--tonemap", "none|neutral|aces",
                member_field({.key = "output.tonemap",
                              .type = choice,
                              .help = "How bright light is fitted to the screen",
                              .choices = {"none", "neutral", "aces"}},
                             &Settings::tonemap)),
        flagged("--shader", "NAME|FILE.cpp",
                member_field({"output.shader", shader, "Replace every material's shader"},
                             &Settings::shader)),
        flagged("--time", "SECONDS",
                member_field({"output.time", number, "The time, for animations and shaders"},
                             &Settings::time)),
        flagged("--animation", "NAME",
                member_field({"output.animation", text, "Play this animation, not the first"},
                             &Settings::animation)),
    };
}

Setting background_setting() {
    Setting field = member_field(
        {"output.background", FieldType::background, "8-bit sRGB, shown exactly", {0, 255}},
        &Settings::background);
    field.set = [set = field.set](Settings& settings, const FieldValue& value) {
        set(settings, value);
        settings.sky.reset();
    };
    return flagged("--background", "R,G,B|transparent", field);
}

std::vector<Setting> camera_settings() {
    using enum FieldType;
    const auto camera = [](const FieldInfo& info, auto member) {
        return member_field(info, &Settings::camera, member);
    };
    const auto lens = [&](std::string_view key, auto member) {
        FieldInfo info =
            *std::ranges::find(lens_fields(), key.substr(key.find('.') + 1), &FieldInfo::key);
        info.key = key;
        return camera(info, member);
    };
    const Setter clear_pose = [](Settings& settings) { settings.camera.view_from_world.reset(); };
    const Setter clear_lens = [](Settings& settings) {
        settings.camera.ortho.reset();
        settings.camera.intrinsics.reset();
    };
    return {
        flagged("--camera", "NAME",
                replacing([](Settings& settings) { settings.camera = {}; },
                          camera({"camera.name", text, "Look through this node's camera"},
                                 &CameraSettings::name))),
        flagged("--eye", "X,Y,Z",
                replacing(clear_pose, camera({"camera.eye", vector, "Where the camera is"},
                                             &CameraSettings::eye))),
        flagged("--target", "X,Y,Z",
                replacing(clear_pose, camera({"camera.target", vector, "What it looks at"},
                                             &CameraSettings::target))),
        flagged("--orbit", "DEGREES",
                camera({"camera.orbit", number, "Turn the camera around its target"},
                       &CameraSettings::orbit)),
        flagged("--fov", "DEGREES",
                replacing(clear_lens, lens("camera.fov", &CameraSettings::fov))),
        flagged("--ortho", "HEIGHT",
                replacing(clear_lens, lens("camera.ortho", &CameraSettings::ortho))),
        flagged("--near", "DISTANCE", lens("camera.near", &CameraSettings::near)),
        flagged("--far", "DISTANCE", lens("camera.far", &CameraSettings::far)),
        flagged("--up", "y|z",
                member_field({"camera.up", choice, "The axis that points up", {}, {"y", "z"}},
                             &Settings::up)),
    };
}

std::vector<Setting> lighting_settings() {
    using enum FieldType;
    return {
        flagged(
            "--sun", "X,Y,Z",
            member_field({"lighting.sun", direction, "Replace all lights with a sun over there"},
                         &Settings::sun)),
        flagged("--environment", "FILE", environment_setting()),
        flagged("--ambient", "A",
                member_field({"lighting.ambient", color,
                              "Replace the environment light with this constant", at_least_zero},
                             &Settings::ambient)),
        flagged("--shadows", "N",
                member_field({.key = "lighting.shadows",
                              .type = integer,
                              .help = "The side of each light's shadow map; 0 for none",
                              .range = {0, limits::shadow_map_side}},
                             &Settings::shadows)),
    };
}

std::vector<Setting> god_ray_settings() {
    using enum FieldType;
    const auto rays = [](const FieldInfo& info, auto member) {
        return member_field(info, &Settings::god_rays, member);
    };
    return {
        flagged("--god-rays", "DENSITY",
                rays({"god_rays.density", number, "Scattering per unit length; 0 for none",
                      at_least_zero},
                     &GodRays::density)),
        flagged("--ray-steps", "N",
                rays({"god_rays.steps", integer, "Samples a god ray", {1, 4096}}, &GodRays::steps)),
        flagged(
            "--ray-scale", "N",
            rays({"god_rays.scale", integer, "Pixels between god rays", {1, 16}}, &GodRays::scale)),
        rays({"god_rays.intensity", number, "Scales the scattered light", at_least_zero},
             &GodRays::intensity),
        rays({"god_rays.color", color, "Tints the scattered light", at_least_zero},
             &GodRays::color),
        rays({"god_rays.anisotropy", number, "Brightens rays toward the light", {-1, 1, true}},
             &GodRays::anisotropy),
        rays({"god_rays.box", box, "The box that the fog fills"}, &GodRays::box),
    };
}

std::vector<Setting> fog_and_sky_settings() {
    using enum FieldType;
    const auto fog = [](const FieldInfo& info, auto member) {
        return member_field(info, &Settings::fog, member);
    };
    return {
        fog({.key = "fog.mode",
             .type = choice,
             .help = "How surfaces fade with distance",
             .choices = {"none", "linear", "exponential", "exponential-squared"}},
            &Fog::mode),
        fog({"fog.color", color, "What surfaces fade to", at_least_zero}, &Fog::color),
        fog({"fog.start", number, "Where linear fog begins", at_least_zero}, &Fog::start),
        fog({"fog.end", number, "Where linear fog hides all", above_zero}, &Fog::end),
        fog({"fog.density", number, "Of exponential fog, per unit length", at_least_zero},
            &Fog::density),
        background_setting(),
        sky_setting({"sky.zenith", color, "The color overhead", at_least_zero}, &Sky::zenith),
        sky_setting({"sky.horizon", color, "The color at eye level", at_least_zero}, &Sky::horizon),
        sky_setting({"sky.ground", color, "The color below", at_least_zero}, &Sky::ground),
        sky_setting({"sky.sun_glow", number, "The glow around each sun", at_least_zero},
                    &Sky::sun_glow),
        sky_switch(),
    };
}

void validate_camera(const CameraSettings& camera) {
    if (camera.eye && camera.eye == camera.target) {
        throw Error("camera.eye (--eye) and camera.target (--target) must be different points");
    }
    if (camera.near && camera.far && *camera.near >= *camera.far) {
        throw Error(
            fmt::format("camera.near (--near) must be below camera.far (--far), but they "
                        "are {} and {}",
                        *camera.near, *camera.far));
    }
    if (camera.near == 0 && !camera.ortho) {
        throw Error("camera.near (--near) must be above 0 for a perspective camera");
    }
}

}  // namespace

const std::vector<Field<Settings>>& settings_fields() {
    static const std::vector<Setting> fields = [] {
        std::vector<Setting> all;
        for (const auto& group :
             {output_settings(), camera_settings(), calibration_fields(), lighting_settings(),
              god_ray_settings(), fog_and_sky_settings(), stage_fields()}) {
            all.insert(all.end(), group.begin(), group.end());
        }
        return all;
    }();
    return fields;
}

void apply_flags(Settings& settings, const Flags& flags) {
    std::vector<std::string_view> known;
    for (const Setting& field : settings_fields()) {
        if (field.flag.empty()) {
            continue;
        }
        known.push_back(field.flag);
        if (const auto given = flags.find(field.flag); given != flags.end()) {
            try {
                field.set(settings, parse_value(field, given->second));
            } catch (const Error& error) {
                throw Error(fmt::format("{} {}", field.flag, error.what()));
            }
        }
    }
    for (const auto& [flag, text] : flags) {
        if (std::ranges::count(known, flag) == 0) {
            throw Error(fmt::format("unknown flag '{}'{}", flag, suggest_name(flag, known)));
        }
    }
}

void validate(const Settings& settings) {
    for (const Setting& field : settings_fields()) {
        try {
            checked_value(field, field.get(settings));
        } catch (const Error& error) {
            throw Error(fmt::format("{} {}", field.key, error.what()));
        }
    }
    validate_camera(settings.camera);
    if (const auto& observer = settings.observer) {
        const double distance = glm::distance(observer->eye, observer->target);
        if (!(distance > 0 && std::isfinite(distance) && observer->fov > 0 &&
              observer->fov < 180)) {
            throw Error("the observer needs an eye apart from its target, and a fov below 180");
        }
    }
    if (std::max(settings.width, settings.height) * settings.supersample > limits::picture_side) {
        throw Error(fmt::format(
            "output.size (--size) times output.supersample (--supersample) must be at most {}",
            limits::picture_side));
    }
    if (settings.fog.mode == FogMode::linear && settings.fog.start >= settings.fog.end) {
        throw Error("fog.start must be below fog.end");
    }
}

}  // namespace bitsal
