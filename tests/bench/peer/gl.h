// The OpenGL objects that the peer uses. They live as long as the process.
#pragma once

#include <GL/glcorearb.h>

#include <string>

namespace peer {

/// Makes an OpenGL 4.5 context current, with no window.
void open_context();

/// `defines` goes before each source.
GLuint compile_program(const std::string& defines, const std::string& vertex,
                       const std::string& fragment);

/// A framebuffer. A format of 0 leaves that attachment out.
struct Target {
    Target() = default;
    Target(int columns, int rows, GLenum color_format, GLenum depth_format, int samples = 1);

    void bind() const;

    int width = 0;
    int height = 0;
    GLuint framebuffer = 0;
    GLuint color = 0;
    GLuint depth = 0;

private:
    GLuint attach(GLenum point, GLenum format, int samples) const;
};

}  // namespace peer
