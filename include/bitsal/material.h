#pragma once

#include <bitsal/state.h>
#include <bitsal/texture.h>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace bitsal {

/// A number, a vector or linear color, or a texture.
using ParameterValue = std::variant<float, glm::vec3, Texture>;

/// Values for shader parameters, by name. A shader takes those it declares and ignores the rest.
using ParameterValues = std::map<std::string, ParameterValue, std::less<>>;

/// `two_sided` casts from faces that the pass culls, too.
enum class ShadowCasting : std::uint8_t { off, on, two_sided };

/// One trip of a mesh through the pipeline. Shaders are named as `describe_shader` takes them.
struct Pass {
    std::string shader = "blinn-phong";
    /// Shaders whose `deform` runs first, in order, after the material's own deformers.
    std::vector<std::string> deformers;
    ParameterValues parameters;  ///< These override the material's.
    std::optional<Cull> cull;    ///< Default: `back`, or `none` for a double-sided material.
    std::optional<Blend> blend;  ///< Default: from the material's alpha mode.
    DepthCompare depth_compare = DepthCompare::nearer;
    std::optional<bool> depth_write;      ///< Default: only opaque passes write.
    std::optional<ShadowCasting> shadow;  ///< Default: only opaque triangles cast.
    float line_width = 1.5f;              ///< Pixels.
    float point_size = 3.0f;              ///< Pixels.
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// How a surface looks. Its base color, sidedness and alpha mode hold under every shader.
struct Material {
    std::string name;
    glm::vec4 base_color{1.0f};  ///< Linear; multiplied by `base_map` and the vertex color.
    Texture base_map;
    bool use_vertex_colors = true;  ///< Off where they hold data, such as wind weights.
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;  ///< With `mask`, fragments of lower alpha do not exist.
    bool double_sided = false;
    std::vector<std::string> deformers;  ///< These move the vertices of every pass.
    ParameterValues parameters;
    std::vector<Pass> passes{Pass{}};
};

}  // namespace bitsal
