// The pipeline as the rest of bitsal sees it. Everything behind this interface is lane code,
// compiled once for each instruction set into a module of its own.
//
//   Geometry, for a range of meshlets (geometry.cpp)
//     1. cull_meshlets.h  drops patches that are out of sight or face away
//     2. vertex.h         mesh space -> clip space -> screen
//     3. clip.h           cuts the few triangles that cross the near plane or the guard band
//     4. cull.h           drops triangles that face away, have no area or cover no sample
//     5. bin.h            lists each triangle under the tiles that it may touch
//   Pixels, for one tile
//     6. setup.h          triangle -> edge functions and a depth plane
//     7. raster.h         which samples it covers, in the blocks that block_finder.h lists
//     8. depth.h          which of those are nearest (visibility.cpp, coarse_depth.h)
//     9. shade.cpp        the fragment shader, once for each visible fragment (triangle_table.cpp)
//    10. blend.h          draws what is transparent over it, in order (forward.cpp)
//    11. resolve.cpp      samples -> 8-bit pixels
//
// Each function does one job on the calling thread. Scheduling is in frame/frame.cpp.
#pragma once

#include <memory>

#include "pipeline/picture.h"

namespace bitsal::pipeline {

/// What the visibility buffer holds for one sample.
struct VisibleSample {
    int x = 0, y = 0;
    std::int32_t id = 0;  ///< -1 where there is no triangle.
    float depth = 0;
};

class Pipeline {
public:
    virtual ~Pipeline() = default;

    /// Gives `view` the bins numbered `slot`, emptied. The view must outlive their use.
    virtual void begin_view(int slot, const View& view) = 0;
    /// Stages 1 to 5 for meshlets `first` to `end`, counted through all draws.
    virtual void run_geometry(int slot, int first, int end, int worker) = 0;

    /// Stages 6 to 8, writing depth to its place in `rows`.
    virtual void draw_shadow_tile(int slot, int tile, float* rows, int worker) = 0;
    /// Stages 6 to 8, whose result is kept for `draw_tile`, then the tile's cells of the ray grid.
    virtual void march_tile(int slot, int tile, const Picture& picture, int worker) = 0;
    virtual void blur_rays(const RayGrid& grid, int row, int worker) = 0;
    /// Stages 6 to 11, or from 9 if visibility is known.
    virtual void draw_tile(int slot, int tile, const Picture& picture, int worker) = 0;
    /// A screen pass and stage 11. `screen.color` is an earlier `Targets::raw`.
    virtual void draw_screen_tile(int slot, int tile, const Picture& picture,
                                  const BoundShader& shader, const shading::Screen& screen,
                                  int worker) = 0;

    /// Stages 6 and 7: the id of every triangle that covers a sample of a pixel, in any order.
    virtual std::vector<std::int32_t> triangles_over(int slot, int x, int y) = 0;
    /// Stages 6 to 8: the tile's samples inside the scissor. Empty if no triangle is binned there.
    virtual std::vector<VisibleSample> visible_samples(int slot, int tile) = 0;

    virtual Counts counts(int slot) const = 0;
    virtual int triangles_in_tile(int slot, int tile) const = 0;
};

/// What a module exports, as `bitsal_module`.
struct Module {
    std::unique_ptr<Pipeline> (*make_pipeline)(int workers) = nullptr;
};

}  // namespace bitsal::pipeline
