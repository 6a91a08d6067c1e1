// What a shader's functions receive. Whatever a shader does not read is never interpolated.
#pragma once

#include <bitsal/shading/program.h>
#include <bitsal/shading/texture.h>

namespace bitsal::shading {

/// What a vertex and a fragment have in common, so that one lighting function serves both.
struct Point {
    Vec3 position;  ///< World space.
    Vec3 normal;    ///< World space, of unit length.
    Vec3 to_eye;    ///< Of unit length. Zero in `deform`, which runs before the camera is set.
    Vec3 local_position;  ///< In the mesh's own space.
    Vec4 color;           ///< The vertex color; white if the mesh has none.
    const BaseMaterial* material = nullptr;
};

struct Vertex : Point {
    Vec2 uv;
    /// The mean normal of all faces that meet here. It does not split at hard edges.
    Vec3 smooth_normal;
    Vec3 origin;  ///< Where the node or instance stands, in world space.
};

/// A fragment: the part of one triangle that is in one pixel. On a back face, the normals are
/// flipped to face the eye.
struct Surface : Point {
    Uv uv;
    Uv second_uv;
    Vec3 face_normal;  ///< Of the flat triangle.
    Vec3 tangent;      ///< Where a normal map's +X points; not of unit length.
    Vec3 bitangent;    ///< Where its +Y points, which is up in the picture.
    Vec2 pixel;        ///< (0.5, 0.5) is the center of the top left pixel.
    Float depth;       ///< Distance along the view axis, in scene units.
    Mask front_facing;
    Vec3 weights;  ///< Of the triangle's three corners, perspective-correct.
    Int triangle;  ///< Its number in the mesh.
};

/// A fragment color that is stored as it is, with no fog, tone mapping or sRGB encoding.
struct Data {
    Vec3 value;
};

namespace detail {

/// The UV set that the material names for `map`.
inline Uv uv_for(const Texture& map, const Surface& in) {
    // A number at a time: a choice between whole structs would go through memory.
    const auto choose = [&](Float first, Float second) {
        return map.uses_second_uv ? Float(second) : Float(first);
    };
    return {each(choose, in.uv.xy(), in.second_uv.xy()), each(choose, in.uv.ddx, in.second_uv.ddx),
            each(choose, in.uv.ddy, in.second_uv.ddy)};
}

}  // namespace detail

inline Vec4 texture(const Texture& map, const Surface& in) {
    return texture(map, detail::uv_for(map, in));
}

/// The material's color, times its map, times the vertex color.
inline Vec4 base_rgba(const Surface& in) {
    const BaseMaterial& material = *in.material;
    const Vec4 base = material.color * texture(material.map, in);
    return material.use_vertex_colors ? base * in.color : base;
}

inline Vec3 base_color(const Surface& in) { return base_rgba(in).rgb(); }

inline Float base_alpha(const Surface& in) {
    return in.material->has_alpha ? base_rgba(in).alpha() : 1.0f;
}

/// The world-space normal that `bent`, given along (tangent, bitangent, normal), stands for.
inline Vec3 normal_from_tangent_space(const Surface& in, const Vec3& bent) {
    const auto across = [&](const Vec3& v) { return normalize(v - in.normal * dot(in.normal, v)); };
    return normalize(across(in.tangent) * bent.x + across(in.bitangent) * bent.y +
                     in.normal * bent.z);
}

inline Vec3 direction_to_eye(const Lighting& scene, const Vec3& position) {
    return scene.orthographic ? -Vec3(scene.forward) : normalize(scene.eye - position);
}

}  // namespace bitsal::shading
