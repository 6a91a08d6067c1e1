// Turns a shader's functions into a Program: one loop over a batch for each function it has.
// They are found through the namespace of its Params.
#pragma once

#include <bitsal/shading/screen.h>
#include <bitsal/shading/varyings.h>
#include <bitsal/shading/vertices.h>

#include <new>

namespace bitsal::shading::entry {

template <class P>
concept Deforms = requires(const P& p, Vertex& v) {
    deform(p, v, 0.0f);
};
template <class P>
concept HasVaryings = requires(const P& p, const Vertex& v, const Lighting& s) {
    vertex(p, v, s);
};
template <class P>
concept CutsOut = requires(const P& p, const Surface& in) {
    cutout(p, in, 0.0f);
};
template <class P>
concept ShadesScreen = requires(const P& p, const Pixel& in, const Lighting& s) {
    screen(p, in, s);
};
template <class P>
concept ShadesSurface = requires(const P& p, const Surface& in, const Lighting& s) {
    fragment(p, in, s);
}
|| requires(const P& p, const Surface& in, const Vertex& v, const Lighting& s) {
    fragment(p, in, vertex(p, v, s), s);
};

template <class P>
using VaryingsOf = decltype(vertex(std::declval<P>(), Vertex{}, Lighting{}));

/// Converts to any argument. It finds a function that has the right name and the wrong signature,
/// which would otherwise be left out in silence.
struct Anything {
    template <class T>
    operator T&() const;  // NOLINT(google-explicit-constructor)
};

#define BITSAL_NAMES(P, function)                                  \
    (                                                              \
        requires(const P& p, Anything a) { function(p, a); } ||    \
        requires(const P& p, Anything a) { function(p, a, a); } || \
        requires(const P& p, Anything a) { function(p, a, a, a); })

inline void store_color(const FragmentArrays& fragments, int first, const Vec4& color) {
    simd::store(color.x, fragments.color[0] + first);
    simd::store(color.y, fragments.color[1] + first);
    simd::store(color.z, fragments.color[2] + first);
    simd::store(color.w, fragments.color[3] + first);
}

template <class P>
auto call_fragment(const P& p, const Fragment& at, const FragmentBatch& batch) {
    if constexpr (HasVaryings<P>) {
        const auto own = interpolate_varyings<VaryingsOf<P>>(at, batch.vertices.varyings);
        return fragment(p, at.in, own, *batch.scene);
    } else {
        return fragment(p, at.in, *batch.scene);
    }
}

/// A shader that returns no alpha takes the material's.
template <class Color>
Vec4 with_alpha(const Color& color, const FragmentBatch& batch, int first) {
    if constexpr (std::same_as<Color, Data>) {
        return with_alpha(color.value, batch, first);
    } else if constexpr (std::convertible_to<Color, Vec4>) {
        return color;
    } else {
        static_assert(
            requires { Vec4(color, Float()); },
            "`fragment` returns a Vec3, a Vec4 or Data; Vec3(x) is a gray");
        return Vec4(color, batch.blended ? interpolate_base_alpha(batch, first) : 1.0f);
    }
}

template <class P>
BITSAL_HOT_LOOP void run_fragment(const void* params, const FragmentBatch& batch) {
    trace_to(batch.tracer);
    for (int first = 0; first < batch.fragments.count; first += lane_count) {
        const Fragment at = interpolate_fragment(batch, first);
        report_varyings(at, batch);
        if (batch.fragments.depth != nullptr) {
            simd::store(at.in.depth, batch.fragments.depth + first);
        }
        const auto result = call_fragment(*static_cast<const P*>(params), at, batch);
        const Vec4 color = with_alpha(result, batch, first);
        report("fragment", "color", color);
        store_color(batch.fragments, first, color);
    }
}

template <class P>
BITSAL_HOT_LOOP void run_cutout(const void* params, const FragmentBatch& batch) {
    trace_to(batch.tracer);
    for (int first = 0; first < batch.fragments.count; first += lane_count) {
        const Fragment at = interpolate_fragment(batch, first);
        report_varyings(at, batch);
        const Mask exists = cutout(*static_cast<const P*>(params), at.in, batch.scene->time);
        report("cutout", "exists", exists);
        float* alpha = batch.fragments.color[3] + first;
        simd::store(select(exists, simd::load(alpha), 0.0f), alpha);
    }
}

template <class P>
BITSAL_HOT_LOOP void run_deform(const void* params, const VertexBatch& batch) {
    trace_to(batch.tracer);
    for (int first = batch.first; first < batch.first + batch.count; first += lane_count) {
        Vertex v = load_vertex(batch, first);
        deform(*static_cast<const P*>(params), v, batch.scene->time);
        report("deform", "vertex", first, "position", v.position, "normal", v.normal);
        store_vertex(v, batch, first);
    }
}

template <class P>
BITSAL_HOT_LOOP void run_vertex(const void* params, const VertexBatch& batch) {
    trace_to(batch.tracer);
    for (int first = batch.first; first < batch.first + batch.count; first += lane_count) {
        Vertex v = load_vertex(batch, first);
        v.to_eye = direction_to_eye(*batch.scene, v.position);
        store_varyings(vertex(*static_cast<const P*>(params), v, *batch.scene), batch.varyings,
                       first);
    }
}

template <class P>
BITSAL_HOT_LOOP void run_screen(const void* params, const PixelBatch& batch) {
    trace_to(batch.tracer);
    for (int first = 0; first < batch.fragments.count; first += lane_count) {
        const Pixel in =
            read_pixel(*batch.screen, pixel_center(simd::load(batch.fragments.place + first)));
        const Vec3 color = screen(*static_cast<const P*>(params), in, *batch.scene);
        report("screen", "before", in.color, "color", color);
        store_color(batch.fragments, first, Vec4(color, 1.0f));
    }
}

template <class P>
void check_signatures() {
    static_assert(std::derived_from<P, Parameters> && std::is_trivially_copyable_v<P> &&
                      alignof(P) <= alignof(std::max_align_t),
                  "expected `struct Params : Parameters` with float, Float3 and Texture members");
    static_assert(Deforms<P> || !BITSAL_NAMES(P, deform),
                  "expected `void deform(const Params&, Vertex&, float time)`");
    static_assert(HasVaryings<P> || !BITSAL_NAMES(P, vertex),
                  "expected `Varyings vertex(const Params&, const Vertex&, const Lighting&)`");
    static_assert(CutsOut<P> || !BITSAL_NAMES(P, cutout),
                  "expected `Mask cutout(const Params&, const Surface&, float time)`");
    static_assert(ShadesSurface<P> || !BITSAL_NAMES(P, fragment),
                  "expected `Vec3 fragment(const Params&, const Surface&, const Lighting&)`, with "
                  "`const Varyings&` before the last argument if there is a `vertex` function");
    static_assert(ShadesScreen<P> || !BITSAL_NAMES(P, screen),
                  "expected `Vec3 screen(const Params&, const Pixel&, const Lighting&)`");
    static_assert(Deforms<P> || ShadesSurface<P> || ShadesScreen<P> || CutsOut<P>,
                  "a shader needs a function named `fragment`, `deform` or `screen`");
}

#undef BITSAL_NAMES

template <class P>
Program make_program(const char* name) {
    check_signatures<P>();
    Program program{.name = name, .params_size = sizeof(P)};
    program.bind = [](ParameterSource& source, void* params) { new (params) P{{&source}}; };
    if constexpr (Deforms<P>) {
        program.deform = run_deform<P>;
    }
    if constexpr (HasVaryings<P>) {
        program.vertex = run_vertex<P>;
        program.varying_rows = VaryingSlots<VaryingsOf<P>>::rows;
    }
    if constexpr (CutsOut<P>) {
        program.cutout = run_cutout<P>;
    }
    if constexpr (ShadesSurface<P>) {
        program.fragment = run_fragment<P>;
        using Color =
            decltype(call_fragment(std::declval<P>(), std::declval<Fragment>(), FragmentBatch{}));
        program.returns_data = std::same_as<Color, Data>;
    }
    if constexpr (ShadesScreen<P>) {
        program.screen = run_screen<P>;
    }
    return program;
}

/// The head of this module's list of shaders.
extern const Program* registered_programs;

struct Registration {
    Program program;

    explicit Registration(const Program& made) : program(made) {
        program.next = registered_programs;
        registered_programs = &program;
    }
};

}  // namespace bitsal::shading::entry

/// The last line of a shader's namespace. `Params` must be declared above it.
#define BITSAL_SHADER(name)                                           \
    static const ::bitsal::shading::entry::Registration registration( \
        ::bitsal::shading::entry::make_program<Params>(name))
