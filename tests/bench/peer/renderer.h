// The frame that a careful OpenGL application would draw.
#pragma once

#include <bitsal/settings.h>

#include <array>
#include <map>

#include "gl.h"
#include "upload.h"

namespace peer {

class Renderer {
public:
    /// `settings` must spell out the camera and the sun. Throws `Unsupported`.
    Renderer(const bitsal::Scene& scene, const bitsal::Settings& settings);

    /// Returns when the picture is finished. A pre-pass finds depth first, and then shades each
    /// pixel once.
    void draw_frame(bool prepass);
    bitsal::Image read_picture() const;

private:
    /// `visible` shades only what a depth pass has left.
    enum class Pass { depth, color, visible };

    struct Program {
        GLuint id = 0;
        GLint base_color = 0;  ///< Uniform locations.
        GLint cutoff = 0;
    };

    void fit_light();
    const Program& program_for(const Draw& draw, Pass pass);
    void use(GLuint program, const glm::mat4& clip_from_world) const;
    void draw_scene(const glm::mat4& clip_from_world, Pass pass);
    void draw_screen(GLuint program, const Target& target) const;

    bitsal::Settings settings_;
    bool shows_normals_;
    bool is_lit_;
    Uploaded scene_;
    glm::vec3 eye_{0.0f};
    glm::vec3 sun_{0.0f};
    glm::mat4 camera_{1.0f};
    glm::mat4 light_{1.0f};
    float shadow_texel_ = 0;
    Target surface_;
    Target picture_;
    Target shadow_;
    Target rays_;
    GLuint march_ = 0;
    GLuint composite_ = 0;
    std::map<std::array<bool, 5>, Program> programs_;
};

}  // namespace peer
