// Blinn-Phong for each vertex, interpolated across the triangle. A highlight or a shadow that
// falls between vertices is lost.
#include <bitsal/shader.h>
#include <bitsal/shading/blinn_phong.h>

namespace bitsal::shading::gouraud {

struct Params : Parameters {
    BlinnPhong material{*this};
};

/// The base color may be a texture, which only a fragment can read. So a vertex finds what black
/// and white would show, and the fragment mixes the two.
struct Side {
    Vec3 on_black;
    Vec3 on_white;
};

/// Which side is seen is not known until the triangle is assembled.
struct Varyings {
    Side front;
    Side back;
};

Side light_side(const Params& p, Point at, float side, const Lighting& scene) {
    at.normal *= side;
    return {shade(p.material, Vec3(0.0f), at, at.normal, scene),
            shade(p.material, Vec3(1.0f), at, at.normal, scene)};
}

Varyings vertex(const Params& p, const Vertex& v, const Lighting& scene) {
    return {light_side(p, v, 1, scene), light_side(p, v, -1, scene)};
}

Vec3 fragment(const Params& /*p*/, const Surface& in, const Varyings& lit,
              const Lighting& /*scene*/) {
    const Vec3 base = base_color(in);
    return select(in.front_facing, mix(lit.front.on_black, lit.front.on_white, base),
                  mix(lit.back.on_black, lit.back.on_white, base));
}

BITSAL_SHADER("gouraud");

}  // namespace bitsal::shading::gouraud
