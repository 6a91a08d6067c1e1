// A scene, handed to OpenGL in the form that it draws fastest.
#pragma once

#include <GL/glcorearb.h>
#include <bitsal/bounds.h>
#include <bitsal/scene.h>

#include <stdexcept>
#include <vector>

namespace peer {

/// The scene needs a feature that the peer lacks.
struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// One part of a node, already in world space, so that the driver spends nothing on transforms.
struct Draw {
    GLuint vertex_array = 0;
    GLuint texture = 0;
    GLsizei index_count = 0;
    glm::vec4 base_color{1.0f};
    float cutoff = 0;
    bool masked = false;
    bool double_sided = false;
    glm::vec3 center{0.0f};  ///< Of its box.
    glm::vec3 half_size{0.0f};
};

struct Uploaded {
    std::vector<Draw> draws;
    bitsal::Bounds bounds;
};

/// Throws `Unsupported`.
Uploaded upload(const bitsal::Scene& scene);

}  // namespace peer
