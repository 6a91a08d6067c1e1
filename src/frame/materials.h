// From a scene's materials to the pipeline's state: defaults filled in, shaders found, and their
// parameters bound.
#pragma once

#include <bitsal/settings.h>

#include <functional>

#include "pipeline/draws.h"
#include "prepare/assets.h"

namespace bitsal {

struct BoundPass {
    pipeline::PassState state;
    std::vector<pipeline::BoundShader> deformers;
    int number = 0;  ///< Among its material's passes.
    /// A two-sided transparent pass is bound twice: for its back faces, and then its front faces.
    bool is_one_side = false;

    bool is_second_side() const { return is_one_side && state.cull == Cull::back; }
    /// Whether each draw needs vertex buffers of its own.
    bool has_vertex_shaders() const {
        return !deformers.empty() || state.surface.program->vertex != nullptr;
    }
};

/// The materials of one frame. What it hands out lives as long as it does.
class Materials {
public:
    Materials(const Settings& settings, std::string simd, Assets& assets);

    /// `material` may be null.
    std::span<BoundPass> passes_of(const Material* material, Topology topology);
    std::vector<pipeline::BoundShader> screen_passes();

    /// A shader with its default parameters, apart from `values` and those that the settings give.
    pipeline::BoundShader bind(const std::string& shader, const ParameterValues& values = {}) {
        return bind(program(shader), {&values});
    }

    void for_each_pass(const std::function<void(BoundPass&)>& visit);

    /// The same shader and parameters, in another build.
    pipeline::BoundShader in_build(const pipeline::BoundShader& shader,
                                   const std::string& simd) const;

private:
    const shading::Program& program(const std::string& shader);
    /// The first of `layers` that has a parameter gives its value.
    pipeline::BoundShader bind(const shading::Program& program,
                               std::vector<const ParameterValues*> layers);
    BoundPass bind_pass(const Material& material, const Pass& pass, Topology topology);

    const Settings& settings_;
    std::string simd_;
    Assets& assets_;
    const shading::Program* replacement_ = nullptr;  ///< `Settings::shader`.
    std::map<std::string, const shading::Program*, std::less<>> programs_;
    std::unordered_map<const Material*, std::vector<BoundPass>> passes_[3];  ///< For each topology.
    std::vector<std::vector<std::max_align_t>> params_;
};

}  // namespace bitsal
