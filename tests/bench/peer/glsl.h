// The peer's shaders. Macros specialize them, so that each draw pays only for what it uses.
#pragma once

namespace peer::glsl {

inline constexpr const char* mesh_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
uniform mat4 clip_from_world, shadow_from_world;
uniform float shadow_texel;
invariant gl_Position;
out vec3 v_position, v_normal, v_shadow;
out vec2 v_uv;
void main() {
    v_position = position;
    v_normal = normal;
    v_uv = uv;
    v_shadow = (shadow_from_world * vec4(position + normal * 1.5 * shadow_texel, 1)).xyz;
    gl_Position = clip_from_world * vec4(position, 1);
})";

inline constexpr const char* mesh_fragment = R"(
#if TEXTURED
in vec2 v_uv;
#endif
#if NORMALS || LIT
in vec3 v_normal;
#endif
#if LIT
in vec3 v_position;
#endif
#if LIT && SHADOWED
in vec3 v_shadow;
#endif
uniform sampler2D base_map;
uniform sampler2DShadow shadow_map;
uniform vec4 base_color;
uniform float cutoff;
uniform vec3 eye, sun;
out vec4 color;
void main() {
    vec4 base = base_color;
#if TEXTURED
    base *= texture(base_map, v_uv);
#endif
#if MASKED
    if (base.a < cutoff) discard;
#endif
    color = vec4(base.rgb, 1);
#if NORMALS || LIT
    vec3 n = normalize(v_normal);
#if TWO_SIDED
    if (!gl_FrontFacing) n = -n;
#endif
    color.rgb = n * 0.5 + 0.5;
#endif
#if LIT
    float lit = step(0.0, dot(n, sun));
#if SHADOWED
    lit *= texture(shadow_map, v_shadow - vec3(0, 0, 0.0005));
#endif
    float specular = pow(max(dot(n, normalize(normalize(eye - v_position) + sun)), 0.0), 32.0);
    color.rgb = base.rgb * 0.15 + lit * (base.rgb * dot(n, sun) + 0.25 * specular);
#endif
})";

inline constexpr const char* screen_vertex = R"(
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0, 1); })";

inline constexpr const char* ray_common = R"(
out vec4 color;
uniform sampler2D depth_map;
uniform mat4 world_from_clip;
uniform vec3 eye, sun, fog_min, fog_max;
uniform float density;
// The part of eye + t * ray, t in [0, 1], that lies in the fog: its start and its length in t.
vec2 in_fog(vec3 ray) {
    vec3 a = (fog_min - eye) / ray, b = (fog_max - eye) / ray, enter = min(a, b), leave = max(a, b);
    float t0 = max(max(enter.x, enter.y), max(enter.z, 0.0));
    float t1 = min(min(leave.x, leave.y), min(leave.z, 1.0));
    return vec2(t0, max(t1 - t0, 0.0));
}
vec3 view_ray(ivec2 pixel) {
    vec2 at = (vec2(pixel) + 0.5) / vec2(textureSize(depth_map, 0)) * 2.0 - 1.0;
    vec4 p = world_from_clip * vec4(at, texelFetch(depth_map, pixel, 0).r * 2.0 - 1.0, 1);
    return p.xyz / p.w - eye;
})";

inline constexpr const char* ray_march = R"(
uniform sampler2D shadow_depth;
uniform mat4 shadow_from_world;
void main() {
    vec3 ray = view_ray(ivec2(gl_FragCoord.xy) * SCALE);
    vec2 span = in_fog(ray);
    float reach = length(ray) * span.y;
    // Jimenez's interleaved gradient noise.
    float jitter = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    vec3 stride = mat3(shadow_from_world) * ray * span.y / float(STEPS);
    vec3 at = (shadow_from_world * vec4(eye + ray * span.x, 1)).xyz + stride * jitter;
    float fade = exp(-density * reach / float(STEPS)), weight = 1.0 - fade, sum = 0.0;
    for (int i = 0; i < STEPS; ++i, at += stride, weight *= fade)
        sum += at.z <= textureLod(shadow_depth, at.xy, 0.0).r ? weight : 0.0;
    color = vec4(sum, reach, 0, 1);
})";

inline constexpr const char* ray_composite = R"(
uniform sampler2D surface, rays;
void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 ray = view_ray(pixel);
    float reach = length(ray) * in_fog(ray).y;
#if SCALE == 1
    float scattered = texelFetch(rays, pixel, 0).r;
#else
    vec2 sum = vec2(0), f = vec2(pixel % SCALE) / float(SCALE);
    for (int i = 0; i < 4; ++i) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        vec2 tap = texelFetch(rays, min(pixel / SCALE + corner, textureSize(rays, 0) - 1), 0).rg;
        vec2 w = mix(1.0 - f, f, vec2(corner));
        sum += vec2(tap.r, 1) * (w.x * w.y + 0.01) / (0.01 + abs(tap.g - reach) / (reach + 1e-6));
    }
    float scattered = sum.x / sum.y;
#endif
    float k = 1.25 - dot(normalize(ray), sun), phase = 0.75 / (k * sqrt(k));
    color = vec4(texelFetch(surface, pixel, 0).rgb * exp(-density * reach) + phase * scattered, 1);
})";

}  // namespace peer::glsl
