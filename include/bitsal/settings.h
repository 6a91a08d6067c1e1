// Everything about a picture that is not in the scene's nodes.
#pragma once

#include <bitsal/bounds.h>
#include <bitsal/material.h>
#include <bitsal/stages.h>

#include <glm/ext/vector_uint3_sized.hpp>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace bitsal {

/// A pinhole lens in pixels. (0, 0) is the top left corner of the picture, so the center of the
/// top left pixel is (0.5, 0.5).
struct Intrinsics {
    double fx = 1;
    double fy = 1;
    double cx = 0;
    double cy = 0;
};

/// What is unset comes from the scene's camera, or else from automatic framing.
struct CameraSettings {
    std::string name;  ///< The node whose camera is used. Default: the first that has one.
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;
    std::optional<double> fov;  ///< These four are as in `Lens`.
    std::optional<double> ortho;
    std::optional<double> near;
    std::optional<double> far;
    std::optional<glm::dmat4> view_from_world;  ///< Replaces `eye` and `target`.
    std::optional<Intrinsics> intrinsics;       ///< Replace `fov` and `ortho`.
    double orbit = 0;  ///< Degrees that the camera is turned about the up axis through its target.
    /// What automatic framing fits, from every `orbit`. Default: the posed scene, from this one.
    std::optional<Bounds> frame_bounds;
};

/// Light scattered toward the eye by a box of even fog.
struct GodRays {
    double density = 0;  ///< Scattering per unit length; 0 turns the stage off.
    int steps = 16;      ///< Samples a ray.
    int scale = 2;       ///< Pixels between rays; 1 is the plain march.
    float intensity = 1;
    glm::vec3 color{1.0f};
    float anisotropy = 0.5f;    ///< Henyey-Greenstein g: above 0, rays brighten toward the light.
    std::optional<Bounds> box;  ///< Default: the scene's bounding box.
};

/// Surfaces fade to `color` with their distance from the eye.
struct Fog {
    FogMode mode = FogMode::none;
    glm::vec3 color{0.5f};
    double start = 0;  ///< For `linear`.
    double end = 100;
    double density = 0.02;  ///< For the exponential modes.
};

/// A gradient behind the scene, in linear light, with a glow around each sun.
struct Sky {
    glm::vec3 zenith{0.12f, 0.28f, 0.65f};
    glm::vec3 horizon{0.65f, 0.72f, 0.8f};
    glm::vec3 ground{0.2f, 0.18f, 0.16f};
    float sun_glow = 1;
};

/// A shader that runs on every pixel of the finished frame, before tone mapping.
struct ScreenPass {
    std::string shader;
    ParameterValues parameters;
};

enum class UpAxis : std::uint8_t { y, z };

struct Settings {
    int width = 1280;
    int height = 720;
    CameraSettings camera;
    UpAxis up = UpAxis::y;  ///< Turns the camera, sky and default light, never the coordinates.

    std::string shader;          ///< If set, replaces every material's shader.
    ParameterValues parameters;  ///< These override every material's.

    /// Replaces all lights with one white sun in this direction. A scene with no light and
    /// no `environment` gets a default sun.
    std::optional<glm::dvec3> sun;
    std::optional<glm::vec3> ambient;  ///< Replaces the environment light with this constant.
    /// An equirectangular picture of the light from all around. Default: a built-in studio.
    std::shared_ptr<const FloatImage> environment;
    std::string environment_file;  ///< Where `environment` was read from, if it was.
    int shadows = 2048;            ///< The side of each light's shadow map; 0 for none.
    GodRays god_rays;
    Fog fog;
    std::optional<Sky> sky;  ///< Drawn instead of the background.
    std::vector<ScreenPass> screen_passes;

    int msaa = 4;         ///< 1 or 4.
    int supersample = 1;  ///< Draws this many times as wide and high, then averages down.
    double exposure = 0;  ///< Stops.
    Tonemap tonemap = Tonemap::neutral;
    /// 8-bit sRGB, shown exactly. Unset is transparent.
    std::optional<glm::u8vec3> background = glm::u8vec3(48, 50, 56);

    double time = 0;        ///< Seconds, for animations and shaders.
    std::string animation;  ///< Default: the scene's first.

    Show show = Show::final;
    std::optional<Observer> observer;  ///< Default: one that sees the camera and the scene.
    std::set<Mistake> mistakes;
    Progress progress;
};

/// Throws `Error`, naming the setting, if one is out of range.
void validate(const Settings& settings);

}  // namespace bitsal
