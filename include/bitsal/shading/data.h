// What the renderer hands to shaders: plain data, laid out alike in every build.
#pragma once

#include <bitsal/lanes/uniform.h>
#include <bitsal/state.h>

#include <cstdint>
#include <span>

namespace bitsal::shading {

/// A texture and its mipmaps. Each level has a border that repeats its opposite edges, so that
/// the 2 x 2 texels of a bilinear sample are always neighbors in memory. A level of one black texel
/// follows the last, so that every level has a next.
struct MipChain {
    static constexpr int max_levels = 16;
    static constexpr int border = 1;
    /// A texel is three 10-bit channels. 1020 is 4 x 255, so 8-bit data is stored exactly.
    static constexpr int channel_max = 1020;

    int level_count = 0;  ///< 0 if the picture could not be decoded.
    /// Colors are stored as the square root of linear light. Like sRGB, that spends its codes
    /// where the eye can tell them apart; unlike sRGB, one multiplication undoes it.
    bool is_color = false;
    const std::int32_t* texels = nullptr;
    /// For each texel, the 8-bit alphas of its 2 x 2 block. Null if the picture is opaque.
    const std::int32_t* alpha_blocks = nullptr;
    std::int32_t first_texel[max_levels] = {};
    std::int32_t width[max_levels] = {};
    std::int32_t height[max_levels] = {};
};

struct Texture {
    const MipChain* mips = nullptr;
    Sampler sampler;
    bool uses_second_uv = false;
    bool has_transform = false;
    Float3 u_from_uv{1, 0, 0};
    Float3 v_from_uv{0, 1, 0};

    /// Whether the material gives this texture. One that it does not give reads as opaque white.
    explicit operator bool() const { return mips != nullptr && mips->level_count > 0; }
};

/// Reversed depth as a light sees it, in rows. A point light has six faces, one below the other.
struct ShadowMap {
    const float* depth = nullptr;  ///< Null if the light casts no shadows.
    int width = 0;
    int height = 0;  ///< Of one face.
    /// From a position relative to the light, to (column, row, depth, 1) times w.
    Matrix texel_from_light;
    float texel_size = 0;  ///< In scene units, at w = 1.
    float softness = 0;    ///< Texels.
};

struct Light {
    LightType type = LightType::directional;
    Float3 color;      ///< Times the intensity.
    Float3 position;   ///< For a sun, the center of its shadow map.
    Float3 direction;  ///< Toward a sun, and against a spot's beam.
    float inverse_range = 0;
    /// A spot's beam fades as square(saturate(cos(angle) * cone_scale + cone_offset)).
    float cone_scale = 0;
    float cone_offset = 1;
    bool god_rays = false;
    ShadowMap shadow;
};

/// The light from all around, blurred in advance. Shaders read it through environment.h.
struct Environment {
    /// Level n is blurred for a roughness of n / 5.
    static constexpr int level_count = 6;
    /// A color is three 9-bit channels, times this, times 2 to the power in its top 5 bits.
    static constexpr float unit = 0x1p-22f;

    /// What a matte surface shows, as a polynomial in its normal: nine spherical harmonics.
    Float3 harmonics[9];
    /// A level is an octahedron unfolded into a square: +Y is its middle, -Y its corners, and +X
    /// and +Z are to the right and below. Each of its cells holds the colors at its four corners.
    const std::uint32_t* cells = nullptr;
    std::int32_t first_cell[16] = {};  ///< `look_up` reads tables of 16.
    std::int32_t size[16] = {};        ///< Cells a side.
};

/// The scene as a fragment shader sees it. Positions are in world space; but a scene that is very
/// far from the origin is moved there first, to keep floats precise.
struct Lighting {
    float time = 0;  ///< Seconds.
    Float3 eye;
    Float3 forward;  ///< The camera's view axis.
    Float3 up;       ///< The world's up axis.
    bool orthographic = false;
    std::span<const Light> lights;
    Light sun;       ///< The first directional light; black if there is none.
    Float3 ambient;  ///< The mean of the light from all around.
    const Environment* environment = nullptr;  ///< Null if that light is even.
};

/// The part of a material that holds under every shader.
struct BaseMaterial {
    Float4 color{1, 1, 1, 1};
    Texture map;
    bool use_vertex_colors = true;
    bool has_alpha = false;  ///< Otherwise alpha is 1, whatever the color and the map hold.
    float alpha_cutoff = 0;  ///< Fragments of lower alpha do not exist.
};

/// What every mesh has, side by side so that one cache line brings it all.
struct PackedVertex {
    Float3 position;
    Float3 normal;
    float u = 0, v = 0;
};

/// Each buffer can be read a register past its end. All but `packed` may be null.
struct VertexBuffers {
    const PackedVertex* packed = nullptr;
    const Float4* colors = nullptr;
    const Float4* tangents = nullptr;
    const Float4* second_uvs = nullptr;
    const Float4* smooth_normals = nullptr;
    const Float4* varyings = nullptr;  ///< What the shader's `vertex` returned.
    bool has_normals = false;
    bool has_uvs = false;
};

/// The ray through the point (x, y) of the picture is origin + depth * direction, where each of
/// the two is its matrix times (x, y, 0, 1), and depth is distance along the view axis.
struct ViewRays {
    Matrix origin_from_pixel;
    Matrix direction_from_pixel;
};

}  // namespace bitsal::shading
