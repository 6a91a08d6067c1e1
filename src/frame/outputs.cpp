// A frame's pictures besides the usual one: floats, supersampling, and depth, normals and ids.
#include "frame/outputs.h"

#include <array>

#include "frame/renderer_state.h"
#include "frame/views.h"
#include "prepare/vectors.h"

namespace bitsal {
namespace {

void size_picture(FloatImage& picture, const Settings& settings, int channels, bool wanted) {
    if (!wanted) {
        picture = {};
        return;
    }
    picture = {settings.width, settings.height, channels, std::move(picture.values)};
    picture.values.resize(static_cast<std::size_t>(settings.width) * settings.height * channels);
}

shading::Float4* rows_of(FloatImage& picture) {
    return picture.values.empty() ? nullptr
                                  : reinterpret_cast<shading::Float4*>(picture.values.data());
}

/// The mean of a square of pixels with straight alpha, whose colors `decode` makes linear.
glm::vec4 mean_of_square(const shading::Float4* corner, std::size_t stride, int side, auto decode) {
    glm::vec4 sum(0);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const shading::Float4& pixel = corner[y * stride + x];
            sum += glm::vec4(decode(pixel.x), decode(pixel.y), decode(pixel.z), 1) * pixel.w;
        }
    }
    return {sum.a > 0 ? glm::vec3(sum) / sum.a : glm::vec3(0),
            sum.a / static_cast<float>(side * side)};
}

float linear_from_display(float encoded) {
    constexpr int steps = 4096;
    static const auto table = [] {
        std::array<float, steps + 2> values{};
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] =
                static_cast<float>(linear_from_srgb(static_cast<double>(index) / steps));
        }
        return values;
    }();
    const float at = std::clamp(encoded, 0.0f, 1.0f) * steps;
    const int index = static_cast<int>(at);
    return table[index] + (table[index + 1] - table[index]) * (at - static_cast<float>(index));
}

}  // namespace

ColorOutputs::ColorOutputs(Frame& frame, const Settings& settings, const Outputs& outputs)
    : frame_(frame), factor_(settings.supersample) {
    const std::size_t pixels = static_cast<std::size_t>(settings.width) * settings.height;
    frame.image = {settings.width, settings.height, std::move(frame.image.rgba)};
    frame.image.rgba.resize(4 * pixels);
    size_picture(frame.display, settings, 4, outputs.display);
    size_picture(frame.linear, settings, 4, outputs.linear);
    if (factor_ == 1) {
        targets_ = {reinterpret_cast<std::int32_t*>(frame.image.rgba.data()),
                    rows_of(frame.display), rows_of(frame.linear)};
        return;
    }
    large_display_.resize(pixels * factor_ * factor_);
    if (outputs.linear) {
        large_linear_.resize(large_display_.size());
    }
    targets_ = {.display = large_display_.data(), .linear = large_linear_.data()};
}

void ColorOutputs::finish(Workers& workers) {
    const std::size_t width = frame_.image.width;
    workers.for_each(factor_ == 1 ? 0 : frame_.image.height, [&](std::size_t y, int /*worker*/) {
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t corner = (y * factor_ * width + x) * factor_;
            const std::size_t pixel = y * width + x;
            glm::vec4 mean = mean_of_square(&large_display_[corner], width * factor_, factor_,
                                            linear_from_display);
            for (int channel = 0; channel < 4; ++channel) {
                mean[channel] =
                    channel == 3 ? mean.a : static_cast<float>(srgb_from_linear(mean[channel]));
                frame_.image.rgba[4 * pixel + channel] =
                    static_cast<std::uint8_t>(std::lround(mean[channel] * 255));
            }
            if (shading::Float4* display = rows_of(frame_.display)) {
                display[pixel] = from_glm(mean);
            }
            if (shading::Float4* linear = rows_of(frame_.linear)) {
                linear[pixel] = from_glm(mean_of_square(&large_linear_[corner], width * factor_,
                                                        factor_, std::identity()));
            }
        }
    });
}

/// Draws the frame's geometry again, with one sample at each pixel's center and nothing blended.
void Renderer::State::draw_geometry_outputs(const Settings& settings, const Outputs& outputs) {
    const std::size_t pixels = static_cast<std::size_t>(settings.width) * settings.height;
    size_picture(frame.depth, settings, 1, outputs.depth);
    size_picture(frame.normals, settings, 3, outputs.normals);
    frame.ids.resize(outputs.ids ? pixels : 0);
    if (!outputs.depth && !outputs.normals && !outputs.ids) {
        return;
    }
    materials->for_each_pass([&, shader = materials->bind(".normal-output")](BoundPass& pass) {
        pass.state.surface = shader;
        make_opaque(pass.state);
        pass.state.line_width /= static_cast<float>(settings.supersample);
        pass.state.point_size /= static_cast<float>(settings.supersample);
    });
    view = make_view(draws, settings.width, settings.height, frame.camera.view_from_world,
                     frame.camera.clip_from_view);
    view.scene = &lights.lighting;
    const Buffer<shading::Float4> normals(pixels);
    const Buffer<float> distances(pixels);
    const Buffer<std::int32_t> ids(pixels);
    picture = {.distance_from_depth = picture.distance_from_depth};
    screen_passes.clear();
    run_geometry(camera_slot, {{&view}});
    draw_color({.raw = normals.data(), .distance = distances.data(), .ids = ids.data()});

    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
        const bool hit = ids[pixel] >= 0;
        if (outputs.depth) {
            frame.depth.values[pixel] = hit ? distances[pixel] : 0;
        }
        if (outputs.normals) {
            std::copy_n(&normals[pixel].x, 3, &frame.normals.values[3 * pixel]);
        }
        if (outputs.ids) {
            frame.ids[pixel] = hit ? draws.list.draw_of(ids[pixel]).node + 1 : 0;
        }
    }
    lap("outputs");
}

}  // namespace bitsal
