// The API for shaders, built-in and yours alike. docs/shaders.md is its manual.
//
//     namespace bitsal::shading::stripes {
//
//     struct Params : Parameters {
//         float count = number("count", 8, 1, 100);
//     };
//
//     Vec3 fragment(const Params& p, const Surface& in, const Lighting& scene) {
//         return base_color(in) * step(0.5f, fract(in.uv.x * p.count + scene.time));
//     }
//
//     BITSAL_SHADER("stripes");
//
//     }
//
// A shader has any of these functions:
//
//     void     deform  (const Params&, Vertex&, float time)             moves vertices, in every
//     pass Varyings vertex  (const Params&, const Vertex&, const Lighting&)  fills its own varyings
//     Mask     cutout  (const Params&, const Surface&, float time)      whether a fragment exists
//     Vec3     fragment(const Params&, const Surface&, [const Varyings&,] const Lighting&)
//     Vec3     screen  (const Params&, const Pixel&, const Lighting&)   recolors the whole frame
//
// `fragment` returns linear light as a Vec3, or with its own alpha as a Vec4, or else `Data`.
#pragma once

#include <bitsal/shading/entry.h>
#include <bitsal/shading/lighting.h>
#include <bitsal/shading/prefetch.h>
