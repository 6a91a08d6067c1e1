// What a screen pass reads: the finished frame, before tone mapping.
#pragma once

#include <bitsal/shading/program.h>
#include <bitsal/shading/trace.h>

namespace bitsal::shading {

/// The points origin + depth * direction, where depth is distance along the view axis.
struct Ray {
    Vec3 origin;
    Vec3 direction;
};

inline Ray ray_through(const ViewRays& rays, const Vec2& pixel) {
    const Vec3 at(pixel.x, pixel.y, 0.0f);
    return {transform_point(rays.origin_from_pixel, at).xyz(),
            transform_point(rays.direction_from_pixel, at).xyz()};
}

struct Pixel {
    Vec2 pixel;     ///< (0.5, 0.5) is the center of the top left pixel.
    Vec2 uv;        ///< The same, from 0 to 1.
    Vec3 color;     ///< Linear light.
    Float depth;    ///< Distance along the view axis; `infinity` where nothing was drawn.
    Vec3 position;  ///< Of the surface, in world space, where `depth` is finite.
    Ray ray;
    const Screen* screen = nullptr;
};

/// The nearest pixel of the picture to `pixel`, counted in rows.
inline Int screen_index(const Screen& screen, const Vec2& pixel) {
    const Int x = simd::truncate(clamp(pixel.x, 0.0f, screen.width - 1));
    const Int y = simd::truncate(clamp(pixel.y, 0.0f, screen.height - 1));
    return y * screen.width + x;
}

inline Vec3 color_at(const Pixel& in, const Vec2& pixel) {
    const Vec4 color(simd::gather_rows<4>(in.screen->color, screen_index(*in.screen, pixel)));
    return color.rgb() + in.screen->background * (1.0f - abs(color.alpha()));
}

inline Float depth_at(const Pixel& in, const Vec2& pixel) {
    return simd::gather(in.screen->depth, screen_index(*in.screen, pixel));
}

inline Pixel read_pixel(const Screen& screen, const Vec2& pixel) {
    Pixel in;
    in.screen = &screen;
    in.pixel = pixel;
    in.uv = pixel / Vec2(screen.width, screen.height);
    in.color = color_at(in, pixel);
    in.depth = depth_at(in, pixel);
    in.ray = ray_through(screen.rays, pixel);
    in.position = in.ray.origin + in.ray.direction * in.depth;
    return in;
}

}  // namespace bitsal::shading
