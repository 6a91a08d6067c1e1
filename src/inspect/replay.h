// Runs parts of a finished frame again. The wide build finds the triangles that matter, and the
// one-lane build draws just those, reporting as it goes. Pixels here are those that the pipeline
// draws: when supersampling, there are more of them than in the picture.
#pragma once

#include "inspect/excerpt.h"
#include "inspect/recorder.h"

namespace bitsal {

class Explainer::Replay {
public:
    Replay(Renderer& renderer, Renderer::State& frame_state, const Scene& drawn, Settings given);

    /// The ids of the triangles that cover a sample of the pixel, in drawing order.
    std::vector<std::int32_t> triangles_over(glm::ivec2 pixel, bool culls_faces);

    /// Stages 1 to 5. `excerpt.view` has the scissor.
    void run_geometry(inspect::Excerpt& excerpt, inspect::Recorder& recorder);
    /// Stages 1 to 10 for one pixel.
    void run_surfaces(inspect::Excerpt& excerpt, glm::ivec2 pixel, inspect::Recorder& recorder);
    /// Every stage and screen pass. Returns the encoded color, and that in 8 bits.
    std::pair<shading::Float4, std::int32_t> run_pixel(inspect::Excerpt& excerpt, glm::ivec2 pixel,
                                                       inspect::Recorder& recorder);
    /// Marches the ray of the grid that counted most in `earlier`. Returns that ray's pixel.
    std::optional<glm::ivec2> run_shared_ray(const inspect::Recorder& earlier,
                                             inspect::Recorder& recorder);
    /// A draw's deformers and its `vertex` shader, for one vertex.
    void run_vertex_shaders(int draw, std::int32_t vertex, inspect::Recorder& recorder);

    /// The pipeline's pixel at the middle of one of the picture's. Throws `Error` if it is outside.
    glm::ivec2 middle_of(glm::ivec2 picture_pixel) const;
    /// Along the view axis, from a value of the depth buffer.
    double distance_of(double depth) const;

    Renderer::State& state;
    const Scene& scene;
    const Settings settings;

private:
    /// Runs the geometry of one pixel, and returns the picture to draw it in.
    pipeline::Picture begin_pixel(inspect::Excerpt& excerpt, glm::ivec2 pixel,
                                  inspect::Recorder& recorder);

    std::unique_ptr<pipeline::Pipeline> step_;
    pipeline::View query_view_;
    /// The stages write into whole pictures. Only the pages of the replayed tiles are touched.
    Buffer<shading::Float4> floats_;
    Buffer<std::int32_t> bytes_;
};

namespace inspect {
using Replay = Explainer::Replay;
}

}  // namespace bitsal
