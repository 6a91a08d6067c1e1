// Why a pixel, a triangle or a vertex came out as it did. Every answer is a replay of the real
// stages, in their one-lane build. docs/debugging.md walks through the output.
#pragma once

#include <bitsal/conventions.h>
#include <bitsal/renderer.h>

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitsal {

enum class Fate : std::uint8_t {
    visible,
    blended,  ///< Only of a fragment. Its triangle is `visible`.
    hidden,
    back_facing,  ///< Or front-facing, in a pass that culls those.
    discarded,
    outside_frustum,
    degenerate,
    no_coverage
};

/// "visible", "back-facing" and so on.
std::string_view name_of(Fate fate);

/// Whether it has a part in the picture.
inline bool is_seen(Fate fate) { return fate == Fate::visible || fate == Fate::blended; }

/// A triangle (or line, or point) or a vertex of a node.
struct Element {
    NodeId node = 0;
    std::int64_t number = 0;  ///< From 0, through the node's parts in order.
    int instance = 0;
    std::optional<int> pass;  ///< Default: the first that draws front faces.

    bool operator==(const Element&) const = default;
};

/// "NODE:N", and its instance and pass unless they are the first.
std::string element_label(const std::string& node, const Element& element);

/// Reads "NODE:N". NODE is a name, or ends in "#" and a `NodeId`. Throws `Error`.
Element element_named(const Scene& scene, std::string_view text);

/// One thing that a stage or a shader did, such as "texture", and its numbers. Positions are in
/// world space, and depths in scene units.
struct Step {
    struct Value {
        std::string name;
        std::vector<double> numbers;
        bool is_flag = false;  ///< 1 is yes, and 0 is no.
    };
    std::string name;
    std::vector<Value> values;

    /// Empty if there is no value of that name.
    std::vector<double> operator[](std::string_view value) const;
};

struct FragmentExplanation {
    Element triangle;
    std::string node;  ///< As `element_named` reads it.
    std::string shader;
    double depth = 0;  ///< Distance along the view axis.
    Fate fate = Fate::hidden;
    std::string cause;        ///< One sentence.
    std::vector<Step> steps;  ///< From coverage to blending.
};

struct RaySample {
    double distance = 0;  ///< From where the ray enters the fog.
    glm::dvec3 position{0.0};
    glm::dvec2 light_uv{0.0};  ///< In the shadow map: (0, 0) is top left, (1, 1) bottom right.
    double depth = 0;          ///< From the light to the sample.
    double map_depth = 0;      ///< From the light to the first thing it meets there, or infinity.
    bool lit = true;
    double weight = 0;  ///< What the fog in front leaves of it. The first sample's is 1.
    double sum = 0;     ///< Of light times weight, so far.
};

/// One god ray, for one light.
struct RayMarch {
    int light = 0;        ///< Counting the frame's lights from 0.
    glm::ivec2 pixel{0};  ///< That it goes through: a neighbor, when pixels share their rays.
    glm::dvec3 start{0.0};
    glm::dvec3 direction{0.0};
    double length = 0;
    bool has_map = false;    ///< Without a shadow map, samples have no UV or depths.
    glm::ivec2 map_size{1};  ///< In texels.
    std::vector<RaySample> samples;
};

struct PixelExplanation {
    glm::ivec2 pixel{0};
    std::array<std::uint8_t, 4> color{};  ///< As the replay computed it.
    int samples = 1;
    /// Above 1, `color` is the mean of a square of smaller pixels, and the rest is about the one
    /// at its middle.
    int supersample = 1;
    std::vector<FragmentExplanation> fragments;  ///< From near to far.
    std::vector<Step> background;                ///< Sky and god rays, where no surface is.
    std::vector<RayMarch> marches;
    std::vector<Step> finish;  ///< Screen passes, tone mapping and encoding.
};

/// One point in each space. Behind the eye, `ndc` and `screen` mean nothing.
struct Positions {
    glm::dvec3 local{0.0};  ///< As the mesh has it.
    glm::dvec3 moved{0.0};  ///< The same space, after morphs, skins and deformers.
    glm::dvec3 world{0.0};
    glm::dvec3 view{0.0};
    glm::dvec4 clip{0.0};
    glm::dvec3 ndc{0.0};
    glm::dvec2 screen{0.0};  ///< Pixels from the top left corner.
};

/// What is left of a triangle after one plane, in clip space.
struct ClipStep {
    std::string plane;
    std::vector<glm::dvec4> polygon;
};

struct TriangleExplanation {
    Element triangle;
    std::string node;
    Fate fate = Fate::hidden;
    std::string cause;
    std::array<std::int64_t, 3> vertices{};  ///< Their numbers, as `Explainer::vertex` takes them.
    std::array<Positions, 3> corners;
    bool clipped = false;  ///< Whether it crosses the near or far plane, or the guard band.
    std::vector<ClipStep> clipping;
    double area = 0;  ///< In square pixels, after clipping. Counter-clockwise is positive.
    std::int64_t covered_samples = 0;
    std::int64_t nearest_samples = 0;  ///< Of those, where it exists and nothing opaque is nearer.
    std::optional<glm::ivec2> pixel;   ///< One where it meets its fate.
};

struct MatrixExplanation {
    std::string name;
    glm::dmat4 matrix{1.0};        ///< Transposed, if the convention has row vectors.
    std::vector<std::string> how;  ///< Lines that say how it was built.
};

struct VertexExplanation {
    Element vertex;
    std::string node;
    std::string convention;  ///< The one that positions and matrices are in, in a line.
    Positions positions;
    std::string cause;        ///< Where it is relative to the frustum, in one sentence.
    std::vector<Step> steps;  ///< What deformers and the shader's `vertex` function did.
    std::vector<MatrixExplanation> matrices;  ///< Model, view and projection.
};

/// Aligned lines, for a terminal or a fixed-width font.
std::string to_text(const PixelExplanation& explanation);
std::string to_text(const TriangleExplanation& explanation);
std::string to_text(const VertexExplanation& explanation);

/// What to replay under a debugger: a pixel, a triangle, or that triangle at that pixel.
struct ReplayRequest {
    std::optional<glm::ivec2> pixel;
    std::optional<Element> triangle;
    /// Where to stop first: "vertex", "clip", "cull", "raster", "cutout", "depth", "fragment",
    /// "shadow", "blend", "screen" or "god-rays".
    std::string stage = "vertex";
};

/// The script that makes gdb stop in `Explainer::replay`: run `gdb -x SCRIPT PROGRAM`.
std::filesystem::path debugger_script();

/// Draws a frame, and answers questions about it. It borrows the renderer and the scene: neither
/// may change or be used to draw while it is asked. Questions throw `Error` if they name what is
/// not there.
class Explainer {
public:
    Explainer(Renderer& renderer, const Scene& scene, const Settings& settings = {});
    Explainer(Explainer&&) noexcept;
    Explainer& operator=(Explainer&&) noexcept;
    ~Explainer();

    const Frame& frame() const;

    PixelExplanation pixel(int x, int y);
    TriangleExplanation triangle(const Element& element);
    VertexExplanation vertex(const Element& element, std::optional<Convention> convention = {});

    /// Runs the stages on the calling thread, for a debugger to stop in. Throws `Error`, with the
    /// reason, if the request's stage never ran.
    void replay(const ReplayRequest& request);

    class Replay;

private:
    std::unique_ptr<Replay> replay_;
};

}  // namespace bitsal
