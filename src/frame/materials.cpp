#include "frame/materials.h"

#include <bitsal/error.h>
#include <fmt/format.h>

#include <algorithm>

#include "frame/mistakes.h"
#include "modules/shader_library.h"
#include "prepare/vectors.h"

namespace bitsal {
namespace {

shading::Texture bind_texture(Texture texture, bool is_color, const Settings& settings,
                              Assets& assets) {
    if (!texture.source) {
        return {};
    }
    make_mistakes(settings, texture.sampler);
    const glm::mat3& m = texture.uv_transform;
    return {.mips = &assets.request(texture.source, is_color),
            .sampler = texture.sampler,
            .uses_second_uv = texture.uv_set == 1,
            .has_transform = m != glm::mat3(1),
            .u_from_uv = {m[0][0], m[1][0], m[2][0]},
            .v_from_uv = {m[0][1], m[1][1], m[2][1]}};
}

class ParameterBinder final : public shading::ParameterSource {
public:
    ParameterBinder(const char* shader, std::span<const ParameterValues* const> layers,
                    const Settings& settings, Assets& assets)
        : shader_(shader), layers_(layers), settings_(settings), assets_(assets) {}

    float number(const char* name, float fallback, float /*min*/, float /*max*/) override {
        const ParameterValue* value = find(name);
        return value == nullptr ? fallback : as<float>(*value, name, "a number");
    }

    shading::Float3 triple(const char* name, shading::Float3 fallback, bool /*is_color*/) override {
        const ParameterValue* value = find(name);
        if (const auto* gray = std::get_if<float>(value)) {
            return {*gray, *gray, *gray};
        }
        return value == nullptr ? fallback : from_glm(as<glm::vec3>(*value, name, "three numbers"));
    }

    shading::Texture map(const char* name, bool is_color) override {
        const ParameterValue* value = find(name);
        return value == nullptr ? shading::Texture{}
                                : bind_texture(as<Texture>(*value, name, "a texture"), is_color,
                                               settings_, assets_);
    }

private:
    const ParameterValue* find(std::string_view name) const {
        for (const ParameterValues* layer : layers_) {
            if (const auto found = layer->find(name); found != layer->end()) {
                return &found->second;
            }
        }
        return nullptr;
    }

    template <class T>
    const T& as(const ParameterValue& value, const char* name, const char* expected) const {
        if (!std::holds_alternative<T>(value)) {
            throw Error(
                fmt::format("parameter '{}' of shader '{}' must be {}", name, shader_, expected));
        }
        return std::get<T>(value);
    }

    const char* shader_;
    std::span<const ParameterValues* const> layers_;
    const Settings& settings_;
    Assets& assets_;
};

void require_function(const shading::Program& program, bool has_it, const char* function,
                      const char* use) {
    if (!has_it) {
        throw Error(fmt::format("shader \"{}\" has no `{}` function, so it cannot be {}",
                                program.name, function, use));
    }
}

/// Drawn in the file's order, the far wall of a glass ball would be over the near wall in some
/// places and under it in others. So the last pass becomes two, if it blends both sides.
void split_sides(std::vector<BoundPass>& passes) {
    BoundPass& back = passes.back();
    if (back.state.blend != Blend::alpha || back.state.cull != Cull::none) {
        return;
    }
    back.is_one_side = true;
    BoundPass front = back;
    back.state.cull = Cull::front;
    back.state.shadow_cull.reset();
    front.state.cull = Cull::back;
    passes.push_back(std::move(front));
}

}  // namespace

Materials::Materials(const Settings& settings, std::string simd, Assets& assets)
    : settings_(settings), simd_(std::move(simd)), assets_(assets) {
    if (!settings.shader.empty()) {
        replacement_ = &program(settings.shader);
    }
}

std::span<BoundPass> Materials::passes_of(const Material* material, Topology topology) {
    static const Material plain;
    const Material& own = material == nullptr ? plain : *material;
    const auto [found, is_new] = passes_[static_cast<int>(topology)].try_emplace(&own);
    std::vector<BoundPass>& passes = found->second;
    if (is_new) {
        // A replacement draws the object once, and so without an outline's inside-out hull.
        const auto usual = std::ranges::find_if(
            own.passes, [](const Pass& pass) { return pass.cull != Cull::front; });
        const bool replaced = replacement_ != nullptr && replacement_->fragment != nullptr &&
                              usual != own.passes.end();
        int number = 0;
        for (const Pass& pass : replaced ? std::span(usual, 1) : std::span(own.passes)) {
            passes.push_back(bind_pass(own, pass, topology));
            passes.back().number = number++;
            if (topology == Topology::triangles) {
                split_sides(passes);
            }
        }
    }
    return passes;
}

BoundPass Materials::bind_pass(const Material& material, const Pass& pass, Topology topology) {
    const auto bind_here = [&](const shading::Program& shader) {
        return bind(shader, {&pass.parameters, &material.parameters});
    };
    BoundPass bound;
    pipeline::PassState& state = bound.state;
    const bool replaced = replacement_ != nullptr && replacement_->fragment != nullptr;
    const shading::Program& surface = replaced ? *replacement_ : program(pass.shader);
    require_function(surface, surface.fragment != nullptr, "fragment", "a pass's shader");
    if (replaced && pass.shader != settings_.shader) {
        // Values that were meant for another shader would mislead this one, but its maps are of
        // use.
        ParameterValues maps = pass.parameters;
        maps.insert(material.parameters.begin(), material.parameters.end());
        std::erase_if(
            maps, [](const auto& entry) { return !std::holds_alternative<Texture>(entry.second); });
        state.surface = bind(surface, {&maps});
    } else {
        state.surface = bind_here(surface);
    }

    for (const auto* names : {&material.deformers, &pass.deformers}) {
        for (const std::string& name : *names) {
            require_function(program(name), program(name).deform != nullptr, "deform",
                             "a deformer");
            bound.deformers.push_back(bind_here(program(name)));
        }
    }
    if (!replaced && replacement_ != nullptr && replacement_->deform != nullptr) {
        bound.deformers.push_back(bind_here(*replacement_));
    }
    if (surface.deform != nullptr) {
        bound.deformers.push_back(state.surface);
    }
    for (const pipeline::BoundShader& deformer : bound.deformers) {
        if (deformer.program->cutout != nullptr) {
            state.cutout = deformer;
        }
    }
    if (!replaced && replacement_ != nullptr && replacement_->cutout != nullptr) {
        state.cutout = bind_here(*replacement_);
    } else if (surface.cutout != nullptr) {
        state.cutout = state.surface;
    }

    state.cull = pass.cull.value_or(material.double_sided ? Cull::none : Cull::back);
    state.blend =
        pass.blend.value_or(material.alpha_mode == AlphaMode::blend ? Blend::alpha : Blend::opaque);
    const bool opaque = state.blend == Blend::opaque;
    state.depth_compare = pass.depth_compare;
    state.depth_write = pass.depth_write.value_or(opaque);
    const ShadowCasting shadow = pass.shadow.value_or(
        opaque && topology == Topology::triangles ? ShadowCasting::on : ShadowCasting::off);
    if (shadow != ShadowCasting::off) {
        state.shadow_cull = shadow == ShadowCasting::on ? state.cull : Cull::none;
    }
    state.line_width = pass.line_width * static_cast<float>(settings_.supersample);
    state.point_size = pass.point_size * static_cast<float>(settings_.supersample);
    state.material = {
        .color = from_glm(material.base_color),
        .map = bind_texture(material.base_map, true, settings_, assets_),
        .use_vertex_colors = material.use_vertex_colors,
        .has_alpha = material.alpha_mode != AlphaMode::opaque || !opaque,
        .alpha_cutoff = material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0};
    if (state.material.alpha_cutoff > 0) {
        state.alpha_test = bind(".alpha-test");
    }
    make_mistakes(settings_, state);
    return bound;
}

std::vector<pipeline::BoundShader> Materials::screen_passes() {
    std::vector<pipeline::BoundShader> passes;
    for (const ScreenPass& pass : settings_.screen_passes) {
        const shading::Program& shader = program(pass.shader);
        require_function(shader, shader.screen != nullptr, "screen", "a screen pass");
        passes.push_back(bind(shader, {&pass.parameters}));
    }
    if (replacement_ != nullptr && replacement_->screen != nullptr) {
        passes.push_back(bind(*replacement_, {}));
    }
    return passes;
}

void Materials::for_each_pass(const std::function<void(BoundPass&)>& visit) {
    for (auto& by_material : passes_) {
        for (auto& [material, passes] : by_material) {
            std::ranges::for_each(passes, visit);
        }
    }
}

pipeline::BoundShader Materials::in_build(const pipeline::BoundShader& shader,
                                          const std::string& simd) const {
    for (const auto& [name, own] : programs_) {
        if (own != nullptr && own == shader.program) {
            return {&find_program(name, simd), shader.params};
        }
    }
    return {};
}

const shading::Program& Materials::program(const std::string& shader) {
    const shading::Program*& found = programs_[shader];
    if (found == nullptr) {
        found = &find_program(shader, simd_);
    }
    return *found;
}

pipeline::BoundShader Materials::bind(const shading::Program& program,
                                      std::vector<const ParameterValues*> layers) {
    layers.insert(layers.begin(), &settings_.parameters);
    ParameterBinder binder(program.name, layers, settings_, assets_);
    void* params = params_.emplace_back(program.params_size / sizeof(std::max_align_t) + 1).data();
    program.bind(binder, params);
    return {&program, params};
}

}  // namespace bitsal
