// The boundary between the pipeline and a compiled shader. It is crossed once for a batch of
// fragments or vertices, so the cost of the call disappears.
#pragma once

#include <bitsal/shading/data.h>
#include <bitsal/shading/parameters.h>

#include <cstddef>

namespace bitsal::shading {

class Tracer;
struct TriangleTable;

/// No build has more lanes. Arrays have this much room past their end.
inline constexpr int max_lanes = 32;

/// Where the four samples of a pixel sit, in sixteenths of it: the standard pattern.
inline constexpr int sample_x[4] = {6, 14, 2, 10};
inline constexpr int sample_y[4] = {2, 6, 10, 14};

/// A fragment's place is x | y << 14 | sample << 28, where `sample` is one that it covers.
inline constexpr int place_bits = 14;

/// Arrays with one entry a fragment, which can be read and written up to a whole register.
struct FragmentArrays {
    int count = 0;
    const std::int32_t* place = nullptr;
    float* color[4] = {};    ///< Out. `cutout` zeroes the alpha of what it discards.
    float* depth = nullptr;  ///< Out, if not null: distance along the view axis.
};

/// Fragments of one draw.
struct FragmentBatch {
    FragmentArrays fragments;
    const TriangleTable* triangles = nullptr;
    std::int32_t first_id = 0;  ///< Of the mesh's first triangle.
    Topology topology = Topology::triangles;
    const std::int32_t* corners = nullptr;  ///< Three vertex numbers a triangle, line or point.
    VertexBuffers vertices;
    Matrix
        pixel_from_local;  ///< To (x w, y w, distance along the view axis, w), x and y in pixels.
    Matrix world_from_local;
    Matrix normal_matrix;
    float inverse_size = 1;  ///< Of the mesh. It keeps products of edges within a float's range.
    float handedness = 1;    ///< -1 if `world_from_local` mirrors.
    /// 1 if triangles that are wound this way on the screen show their front, else -1.
    float clockwise_side = -1;
    float other_side = 1;
    bool perspective_correct = true;
    bool multisampled = false;
    bool blended = false;
    const BaseMaterial* material = nullptr;
    const Lighting* scene = nullptr;
    Tracer* tracer = nullptr;
};

/// Vertices `first` to `first + count` of one draw.
struct VertexBatch {
    int first = 0;
    int count = 0;
    VertexBuffers vertices;
    const PackedVertex* rest = nullptr;  ///< The mesh's own vertices.
    Matrix world_from_local;
    Matrix normal_matrix;
    Matrix local_from_world;  ///< These two undo the two above, for directions.
    Matrix inverse_normal_matrix;
    Float3 origin;                     ///< Of the node, in world space.
    PackedVertex* deformed = nullptr;  ///< Out, for `deform`.
    Float4* varyings = nullptr;        ///< Out, for `vertex`.
    const BaseMaterial* material = nullptr;
    const Lighting* scene = nullptr;
    Tracer* tracer = nullptr;
};

/// The finished frame in rows, as linear light before tone mapping.
struct Screen {
    int width = 0;
    int height = 0;
    const Float4* color = nullptr;  ///< Premultiplied by alpha, whose sign is not to be read.
    Float3 background;
    const float* depth = nullptr;
    ViewRays rays;
};

struct PixelBatch {
    FragmentArrays fragments;
    const Screen* screen = nullptr;
    const Lighting* scene = nullptr;
    Tracer* tracer = nullptr;
};

/// A compiled shader. The functions that its source lacks are null.
struct Program {
    const char* name = nullptr;
    std::size_t params_size = 0;
    /// Constructs the shader's `Params` at `params`, asking `source` for each value.
    void (*bind)(ParameterSource& source, void* params) = nullptr;
    void (*deform)(const void* params, const VertexBatch&) = nullptr;
    void (*vertex)(const void* params, const VertexBatch&) = nullptr;
    void (*cutout)(const void* params, const FragmentBatch&) = nullptr;
    void (*fragment)(const void* params, const FragmentBatch&) = nullptr;
    void (*screen)(const void* params, const PixelBatch&) = nullptr;
    int varying_rows = 0;           ///< Float4s a vertex.
    bool returns_data = false;      ///< Its colors are stored as they are.
    const Program* next = nullptr;  ///< The other shaders of the same module.
};

}  // namespace bitsal::shading
