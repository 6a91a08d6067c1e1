#include "gl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <stdexcept>

namespace peer {

void open_context() {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
        eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        throw std::runtime_error("no surfaceless EGL display");
    }
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLContext context = eglCreateContext(display, nullptr, nullptr, version);
    if (!context || eglMakeCurrent(display, nullptr, nullptr, context) == EGL_FALSE) {
        throw std::runtime_error("no OpenGL 4.5 context");
    }
    glEnable(GL_FRAMEBUFFER_SRGB);
}

GLuint compile_program(const std::string& defines, const std::string& vertex,
                       const std::string& fragment) {
    const GLuint program = glCreateProgram();
    char log[4096] = "";
    GLint succeeded = GL_FALSE;
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const char* sources[] = {"#version 450 core\n", defines.c_str(),
                                 (stage == GL_VERTEX_SHADER ? vertex : fragment).c_str()};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 3, sources, nullptr);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
        if (succeeded == GL_FALSE) {
            glGetShaderInfoLog(shader, sizeof log, nullptr, log);
            throw std::runtime_error(log);
        }
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &succeeded);
    if (succeeded == GL_FALSE) {
        glGetProgramInfoLog(program, sizeof log, nullptr, log);
        throw std::runtime_error(log);
    }
    return program;
}

Target::Target(int columns, int rows, GLenum color_format, GLenum depth_format, int samples)
    : width(columns), height(rows) {
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (color_format != 0) {
        color = attach(GL_COLOR_ATTACHMENT0, color_format, samples);
    }
    if (depth_format != 0) {
        depth = attach(GL_DEPTH_ATTACHMENT, depth_format, samples);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("incomplete framebuffer");
    }
}

void Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);
}

GLuint Target::attach(GLenum point, GLenum format, int samples) const {
    GLuint id = 0;
    if (samples > 1) {
        glGenRenderbuffers(1, &id);
        glBindRenderbuffer(GL_RENDERBUFFER, id);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, id);
        return id;
    }
    glGenTextures(1, &id);
    glBindTexture(GL_TEXTURE_2D, id);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, id, 0);
    return id;
}

}  // namespace peer
