#pragma once

#include <bitsal/bounds.h>
#include <bitsal/camera.h>
#include <bitsal/image.h>
#include <bitsal/scene.h>
#include <bitsal/settings.h>

#include <memory>
#include <string>
#include <vector>

namespace bitsal {

/// The builds of the pipeline that this CPU can run, narrowest first: "step" (one lane, for the
/// debugger), then some of "sse4", "avx2", "avx512" and "neon".
std::vector<std::string> available_simd();

/// How to compute. Neither option changes a pixel.
struct RendererOptions {
    int threads = 0;   ///< Default: the CPUs that the process is allowed.
    std::string simd;  ///< Default: the widest of `available_simd`.
};

/// The camera that a frame was drawn with, after defaults and automatic framing.
struct FrameCamera {
    glm::dvec3 eye{0.0};
    glm::dvec3 target{0.0};
    Lens lens;  ///< With `near` and `far` set.
    glm::dmat4 view_from_world{1.0};
    glm::dmat4 clip_from_view{1.0};
};

struct StageTime {
    std::string name;
    double milliseconds = 0;
};

/// What a frame holds besides its picture. See `Frame`.
struct Outputs {
    bool linear = false;
    bool display = false;
    bool depth = false;
    bool normals = false;
    bool ids = false;
};

/// Depth, normals and ids are those of the nearest surface at each pixel's center, unblended.
struct Frame {
    Image image;
    FloatImage linear;   ///< RGBA with straight alpha, after exposure and before tone mapping.
    FloatImage display;  ///< `image` from 0 to 1, before it is rounded to 8 bits.
    FloatImage depth;    ///< Distance along the view axis; 0 where nothing was hit.
    FloatImage normals;  ///< World space; 0 where nothing was hit.
    std::vector<std::uint32_t> ids;  ///< `NodeId` + 1; 0 where nothing was hit.
    FrameCamera camera;
    Bounds bounds;                   ///< Of the posed and deformed scene, in world space.
    std::vector<StageTime> stages;   ///< In the order that they ran.
    double serial_milliseconds = 0;  ///< The part of them that threads cannot share.
    StageCounts counts;
    std::vector<Swatch> legend;  ///< What the colors of `Settings::show` mean.
    Observer observer;           ///< The one that `Show::frustum` was last drawn from.
    /// One message for each texture that could not be decoded and was left out.
    std::vector<std::string> missing;
};

/// Draws scenes. It keeps meshlets, mipmaps and buffers between frames, but no results. Use one
/// renderer from one thread at a time; separate renderers may run at once.
class Renderer {
public:
    explicit Renderer(const RendererOptions& options = {});
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// The frame is valid until the next call. Throws `Error` for bad settings, meshes or shaders.
    const Frame& render(const Scene& scene, const Settings& settings = {},
                        const Outputs& outputs = {});

    /// The box around the scene as `settings` pose and deform it, without drawing it.
    Bounds bounds(const Scene& scene, const Settings& settings = {});

    /// The options in force, with defaults filled in.
    const RendererOptions& options() const;

    struct State;

private:
    friend class Explainer;
    std::unique_ptr<State> state_;
};

}  // namespace bitsal
