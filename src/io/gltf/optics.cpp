#include "io/gltf/optics.h"

#include <bitsal/bounds.h>

#include <algorithm>
#include <numbers>
#include <unordered_map>

namespace bitsal::io::gltf {
namespace {

double positive_number(const Json& json) {
    if (json.number() <= 0) {
        json.fail("must be above 0");
    }
    return json.number();
}

void read_cone(const Json& spot, Light& light) {
    light.inner_angle = glm::degrees(spot["innerConeAngle"].number(0));
    light.outer_angle = glm::degrees(spot["outerConeAngle"].number(std::numbers::pi / 4));
    // A right angle that was rounded to a float is a little over 90 degrees.
    if (light.inner_angle < 0 || light.inner_angle > light.outer_angle || light.outer_angle <= 0 ||
        light.outer_angle > 90.01) {
        spot.fail("needs 0 <= innerConeAngle <= outerConeAngle <= pi / 2");
    }
    light.outer_angle = std::min(light.outer_angle, 90.0);
    light.inner_angle = std::min(light.inner_angle, light.outer_angle);
}

/// The box around the scene's meshes. Skins and morphs are left out: metering needs no precision.
Bounds rough_bounds(const Scene& scene, const Pose& pose) {
    std::unordered_map<const Mesh*, Bounds> mesh_bounds;
    Bounds all;
    for (NodeId id = 0; id < scene.size(); ++id) {
        const Node& node = scene.node(id);
        Bounds parts;
        for (const Part& part : node.parts) {
            Bounds& bounds = mesh_bounds[part.mesh.get()];
            if (bounds.empty()) {
                for (const glm::vec3& position : part.mesh->positions) {
                    bounds.add(position);
                }
            }
            parts.add(bounds);
        }
        Bounds instances = node.instances.empty() ? parts : Bounds{};
        for (const glm::dmat4& instance : node.instances) {
            instances.add(parts.transformed(instance));
        }
        all.add(instances.transformed(pose.world_from_local[id]));
    }
    return all;
}

/// What a light shows on a white surface in the middle of the scene. A lamp within the scene is
/// metered from the scene's radius away, since surfaces right beside it are meant to burn out.
double metered_brightness(const Light& light, const glm::dvec3& position, const Bounds& bounds) {
    const double brightness =
        light.intensity * std::max({light.color.r, light.color.g, light.color.b});
    if (light.type == LightType::directional) {
        return brightness;
    }
    const double distance =
        std::max(glm::distance(position, bounds.center()), glm::length(bounds.size()) / 2);
    const bool reaches = distance > 0 && (!light.range || distance < *light.range);
    return reaches ? brightness / (distance * distance) : 0;
}

}  // namespace

Lens read_lens(const Json& camera) {
    const std::string_view type = camera["type"].text();
    if (type != "perspective" && type != "orthographic") {
        camera["type"].fail("must be perspective or orthographic");
    }
    const Json json = camera[type];
    Lens lens;
    if (type == "perspective") {
        lens.fov = glm::degrees(positive_number(json["yfov"]));
        if (lens.fov >= 180) {
            json["yfov"].fail("must be less than pi: it is in radians");
        }
        lens.near = positive_number(json["znear"]);
    } else {
        lens.ortho = 2 * positive_number(json["ymag"]);
        lens.near = json["znear"].number();
    }
    if (json["zfar"]) {
        lens.far = json["zfar"].number();
        if (lens.far <= lens.near) {
            json["zfar"].fail("must be more than znear");
        }
    }
    return lens;
}

Light read_light(const Json& reference) {
    const Json lights = reference.root()["extensions"]["KHR_lights_punctual"]["lights"];
    const Json json = lights.at(reference.index_in(lights));
    if (json["intensity"].number(1) < 0) {
        json["intensity"].fail("must not be negative");
    }
    // A white matte surface spreads the light that falls on it over pi steradians.
    Light light{.color = json["color"].vector(glm::dvec3(1)),
                .intensity = static_cast<float>(json["intensity"].number(1) / std::numbers::pi)};
    const std::string_view type = json["type"].text();
    if (type == "directional") {
        return light;
    }
    if (type != "point" && type != "spot") {
        json["type"].fail("must be directional, point or spot");
    }
    light.type = type == "point" ? LightType::point : LightType::spot;
    if (json["range"].number(0) != 0) {
        light.range = positive_number(json["range"]);
    }
    read_cone(json["spot"], light);
    return light;
}

void meter_lights(Asset& asset) {
    Scene& scene = asset.document.scene;
    std::vector<std::pair<NodeId, Light*>> lights;
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (std::optional<Light>& light = scene.node(id).light) {
            lights.emplace_back(id, &*light);
        }
    }
    if (lights.empty()) {
        return;
    }
    const Pose pose = pose_scene(scene);
    const Bounds bounds = rough_bounds(scene, pose);
    double brightness = 0;
    for (const auto& [id, light] : lights) {
        brightness += metered_brightness(*light, glm::dvec3(pose.world_from_local[id][3]), bounds);
    }
    // Below this, dark materials and the tone map may still make the picture that was meant.
    constexpr double burnt_out = 4;
    if (bounds.empty() || !std::isfinite(brightness) || brightness <= burnt_out) {
        return;
    }
    const auto stops = static_cast<int>(std::lround(std::log2(brightness)));
    for (const auto& [id, light] : lights) {
        light->intensity = std::ldexp(light->intensity, -stops);
    }
    asset.warn("its lights would burn the picture out, so they are dimmed by " +
               std::to_string(stops) + " stops");
}

}  // namespace bitsal::io::gltf
