// The first of an outline's two passes: a slightly fatter copy of the mesh, in one color. With
// its front faces culled, it shows only around the edges of what the second pass draws:
//
//     passes = [{ shader = "outline", cull = "front", shadow = "off" }, { shader = "toon" }]
#include <bitsal/shader.h>

namespace bitsal::shading::outline {

struct Params : Parameters {
    float width = number("outline_width", 0.02f, 0, 10);  ///< In scene units.
    Float3 ink = color("outline_color", {0, 0, 0});
};

/// Scaling the mesh instead would shrink its holes' outlines away, and pushing along `v.normal`
/// would tear the hull open at hard edges, where one place has several normals.
void deform(const Params& p, Vertex& v, float /*time*/) { v.position += v.smooth_normal * p.width; }

Vec3 fragment(const Params& p, const Surface& /*in*/, const Lighting& /*scene*/) { return p.ink; }

BITSAL_SHADER("outline");

}  // namespace bitsal::shading::outline
