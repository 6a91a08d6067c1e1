// The same camera as other systems write it. docs/conventions.md has the table.
#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <string_view>

namespace bitsal {

enum class Convention : std::uint8_t { opengl, d3d, vulkan, unity };

/// "opengl", "d3d", "vulkan" or "unity". Throws `Error` for another name.
Convention convention_named(std::string_view name);

/// Every matrix here acts on column vectors.
struct ConventionMatrices {
    /// Takes our world to theirs: it negates Z if theirs is left-handed. It is its own inverse,
    /// and a model matrix M becomes `mirror * M * mirror`.
    glm::dmat4 mirror{1.0};
    glm::dmat4 view_from_world{1.0};  ///< From their world.
    glm::dmat4 clip_from_view{1.0};
    bool row_vectors = false;  ///< Whether the system writes v M, and so shows the transposes.
    std::string_view summary;  ///< Its handedness and clip space, in one line.
};

/// Converts matrices such as `look_at`, `perspective` and `orthographic` return.
ConventionMatrices in_convention(Convention convention, const glm::dmat4& view_from_world,
                                 const glm::dmat4& clip_from_view);

}  // namespace bitsal
