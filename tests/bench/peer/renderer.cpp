#include "renderer.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "glsl.h"

namespace peer {
namespace {

/// Texture units, named as the shaders' samplers are.
enum Unit { base_map, shadow_map, shadow_depth, depth_map, surface, rays };
constexpr const char* sampler_names[] = {"base_map",  "shadow_map", "shadow_depth",
                                         "depth_map", "surface",    "rays"};

/// A flush after this many indices lets llvmpipe's geometry thread overlap its rasterizers.
constexpr GLsizei indices_per_flush = 60000;

/// The draws in the frustum: opaque before cut-out, and near before far.
std::vector<const Draw*> visible_draws(const Uploaded& scene, const glm::mat4& clip_from_world) {
    const glm::mat4 rows = glm::transpose(clip_from_world);
    const glm::vec4 planes[] = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                                rows[3] - rows[1], rows[3] + rows[2], rows[3] - rows[2]};
    std::vector<const Draw*> visible;
    for (const Draw& draw : scene.draws) {
        const auto excludes = [&](const glm::vec4& plane) {
            const float reach = glm::dot(glm::abs(glm::vec3(plane)), draw.half_size);
            return glm::dot(plane, glm::vec4(draw.center, 1)) < -reach;
        };
        if (std::ranges::none_of(planes, excludes)) {
            visible.push_back(&draw);
        }
    }
    std::ranges::sort(visible, {}, [&](const Draw* draw) {
        return std::pair(draw->masked, glm::dot(rows[2], glm::vec4(draw->center, 1)));
    });
    return visible;
}

void bind_shadow_filter() {
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindSampler(shadow_map, sampler);
}

}  // namespace

Renderer::Renderer(const bitsal::Scene& scene, const bitsal::Settings& settings)
    : settings_(settings),
      shows_normals_(settings.shader == "normals"),
      is_lit_(settings.shader == "blinn-phong"),
      scene_(upload(scene)),
      eye_(settings.camera.eye.value()),
      sun_(glm::normalize(settings.sun.value())) {
    if (!shows_normals_ && !is_lit_ && settings.shader != "unlit") {
        throw Unsupported("this shader");
    }
    const int width = settings.width;
    const int height = settings.height;
    const bitsal::CameraSettings& lens = settings.camera;
    camera_ = glm::perspective(glm::radians(lens.fov.value()), 1.0 * width / height,
                               lens.near.value(), lens.far.value()) *
              glm::lookAt(lens.eye.value(), lens.target.value(), glm::dvec3(0, 1, 0));

    const bitsal::GodRays& fog = settings.god_rays;
    const GLenum format = shows_normals_ ? GL_RGBA8 : GL_SRGB8_ALPHA8;
    surface_ = Target(width, height, format, GL_DEPTH_COMPONENT32F, settings.msaa);
    picture_ = settings.msaa > 1 || fog.density > 0 ? Target(width, height, format, 0) : surface_;
    if (settings.shadows > 0) {
        fit_light();
        shadow_ = Target(settings.shadows, settings.shadows, 0, GL_DEPTH_COMPONENT32F);
        bind_shadow_filter();
    }
    if (fog.density > 0) {
        if (settings.shadows == 0 || settings.msaa > 1) {
            throw Unsupported("god rays with MSAA or without shadows");
        }
        rays_ = Target((width + fog.scale - 1) / fog.scale, (height + fog.scale - 1) / fog.scale,
                       GL_RG32F, 0);
        const std::string defines =
            fmt::format("#define STEPS {}\n#define SCALE {}\n", fog.steps, fog.scale);
        const std::string common = glsl::ray_common;
        march_ = compile_program(defines, glsl::screen_vertex, common + glsl::ray_march);
        composite_ = compile_program(defines, glsl::screen_vertex, common + glsl::ray_composite);
    }
}

/// An orthographic box around the whole scene.
void Renderer::fit_light() {
    const glm::vec3 up = std::abs(sun_.y) > 0.99f ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0);
    const glm::mat4 view = glm::lookAt(glm::vec3(0), -sun_, up);
    const bitsal::Bounds box = scene_.bounds.transformed(view);
    const glm::vec3 low = box.min - box.size() * 0.005;
    const glm::vec3 high = box.max + box.size() * 0.005;
    light_ = glm::ortho(low.x, high.x, low.y, high.y, -high.z, -low.z) * view;
    shadow_texel_ = std::max(high.x - low.x, high.y - low.y) / settings_.shadows;
}

const Renderer::Program& Renderer::program_for(const Draw& draw, Pass pass) {
    const bool masked = draw.masked && pass != Pass::visible;
    const bool normals = pass != Pass::depth && shows_normals_;
    const bool lit = pass != Pass::depth && is_lit_;
    const bool textured = draw.texture != 0 && (masked || (pass != Pass::depth && !normals));
    Program& program = programs_[{textured, masked, normals, lit, draw.double_sided}];
    if (program.id == 0) {
        program.id = compile_program(
            fmt::format("#define TEXTURED {:d}\n#define MASKED {:d}\n#define NORMALS {:d}\n"
                        "#define LIT {:d}\n#define TWO_SIDED {:d}\n#define SHADOWED {:d}\n",
                        textured, masked, normals, lit, draw.double_sided, settings_.shadows > 0),
            glsl::mesh_vertex, glsl::mesh_fragment);
        program.base_color = glGetUniformLocation(program.id, "base_color");
        program.cutoff = glGetUniformLocation(program.id, "cutoff");
    }
    return program;
}

void Renderer::use(GLuint program, const glm::mat4& clip_from_world) const {
    glUseProgram(program);
    const auto at = [&](const char* name) { return glGetUniformLocation(program, name); };
    const auto set_matrix = [&](const char* name, const glm::mat4& matrix) {
        glUniformMatrix4fv(at(name), 1, GL_FALSE, &matrix[0].x);
    };
    const auto set_vector = [&](const char* name, const glm::vec3& vector) {
        glUniform3fv(at(name), 1, &vector.x);
    };
    const glm::vec3 half(0.5f);
    set_matrix("clip_from_world", clip_from_world);
    set_matrix("world_from_clip", glm::inverse(clip_from_world));
    set_matrix("shadow_from_world", glm::scale(glm::translate(glm::mat4(1), half), half) * light_);
    set_vector("eye", eye_);
    set_vector("sun", sun_);
    set_vector("fog_min", scene_.bounds.min);
    set_vector("fog_max", scene_.bounds.max);
    glUniform1f(at("shadow_texel"), shadow_texel_);
    glUniform1f(at("density"), static_cast<float>(settings_.god_rays.density));
    for (int unit = base_map; unit <= rays; ++unit) {
        glUniform1i(at(sampler_names[unit]), unit);
    }
}

void Renderer::draw_scene(const glm::mat4& clip_from_world, Pass pass) {
    const GLboolean writes_color = pass == Pass::depth ? GL_FALSE : GL_TRUE;
    glColorMask(writes_color, writes_color, writes_color, writes_color);
    GLuint current = 0;
    GLsizei queued = 0;
    for (const Draw* draw : visible_draws(scene_, clip_from_world)) {
        const Program& program = program_for(*draw, pass);
        if (program.id != current) {
            current = program.id;
            use(current, clip_from_world);
        }
        glUniform4fv(program.base_color, 1, &draw->base_color.x);
        glUniform1f(program.cutoff, draw->cutoff);
        (draw->double_sided ? glDisable : glEnable)(GL_CULL_FACE);
        glBindTexture(GL_TEXTURE_2D, draw->texture);
        glBindVertexArray(draw->vertex_array);
        for (GLsizei first = 0; first < draw->index_count;) {
            const GLsizei count = std::min(draw->index_count - first, indices_per_flush - queued);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
            const auto* offset = reinterpret_cast<const void*>(first * sizeof(GLuint));
            glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT, offset);
            first += count;
            queued = (queued + count) % indices_per_flush;
            if (queued == 0) {
                glFlush();
            }
        }
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void Renderer::draw_screen(GLuint program, const Target& target) const {
    target.bind();
    use(program, camera_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::draw_frame(bool prepass) {
    for (int unit = shadow_map; unit <= rays; ++unit) {
        glBindTextureUnit(unit, 0);
    }
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    if (settings_.shadows > 0) {
        shadow_.bind();
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_scene(light_, Pass::depth);
    }
    surface_.bind();
    glBindTextureUnit(shadow_map, shadow_.depth);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (prepass) {
        draw_scene(camera_, Pass::depth);
        glDepthFunc(GL_EQUAL);
        glDepthMask(GL_FALSE);
    }
    draw_scene(camera_, prepass ? Pass::visible : Pass::color);
    if (settings_.god_rays.density > 0) {
        glDisable(GL_DEPTH_TEST);
        glDisable(GL_CULL_FACE);
        glBindTextureUnit(shadow_depth, shadow_.depth);
        glBindTextureUnit(depth_map, surface_.depth);
        draw_screen(march_, rays_);
        glBindTextureUnit(surface, surface_.color);
        glBindTextureUnit(rays, rays_.color);
        draw_screen(composite_, picture_);
    } else if (settings_.msaa > 1) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture_.framebuffer);
        glBlitFramebuffer(0, 0, picture_.width, picture_.height, 0, 0, picture_.width,
                          picture_.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glFinish();
}

bitsal::Image Renderer::read_picture() const {
    const std::size_t row_bytes = std::size_t{4} * picture_.width;
    bitsal::Image image{picture_.width, picture_.height,
                        std::vector<std::uint8_t>(row_bytes * picture_.height)};
    picture_.bind();
    // OpenGL counts rows from the bottom.
    for (int row = 0; row < image.height; ++row) {
        glReadPixels(0, image.height - 1 - row, image.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     &image.rgba[row * row_bytes]);
    }
    return image;
}

}  // namespace peer
