// Between the scene's vectors and the pipeline's.
#pragma once

#include <bitsal/lanes/uniform.h>

#include <cmath>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace bitsal {

inline glm::vec3 to_glm(const shading::Float3& v) { return {v.x, v.y, v.z}; }
inline glm::vec4 to_glm(const shading::Float4& v) { return {v.x, v.y, v.z, v.w}; }
inline shading::Float3 from_glm(const glm::vec3& v) { return {v.x, v.y, v.z}; }
inline shading::Float4 from_glm(const glm::vec4& v) { return {v.x, v.y, v.z, v.w}; }

inline bool is_finite(const glm::vec3& v) { return std::isfinite(v.x + v.y + v.z); }

}  // namespace bitsal
