// The camera seen from outside. The geometry stages run once more, noting each triangle's fate;
// then an observer draws the scene in the colors of those fates.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <glm/ext/matrix_transform.hpp>

#include "frame/framing.h"
#include "frame/views.h"
#include "inspect/stage_painter.h"
#include "pipeline/matrices.h"

namespace bitsal::inspect {
namespace {

namespace fate = pipeline::fate;

struct Verdict {
    int fates;  ///< A triangle gets the first verdict all of whose fates it has.
    Paint color;
    const char* meaning;
};

constexpr Verdict verdicts[] = {
    {fate::binned | fate::clipped, {255, 200, 40}, "clipped"},
    {fate::binned, {70, 205, 110}, "kept"},
    {fate::facing_away, {235, 75, 70}, "culled: facing away"},
    {fate::between_samples, {175, 115, 240}, "culled: covering no sample"},
    {0, {105, 112, 126}, "culled: outside the frustum"},
};
constexpr Paint camera_color{255, 255, 255};
constexpr Paint light_color{70, 190, 255};

const Verdict& verdict_of(int fates) {
    return *std::ranges::find_if(
        verdicts, [&](const Verdict& verdict) { return (fates & verdict.fates) == verdict.fates; });
}

/// Bits 0, 1 and 2 of the index choose right, top and far.
using FrustumCorners = std::array<glm::dvec3, 8>;

/// A frustum is drawn only as far as the box reaches, since it may have no end.
FrustumCorners frustum_corners(const pipeline::View& view, const Bounds& reach) {
    double far = 0.5;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec4 clip = view.clip_from_world * glm::dvec4(reach.corner(corner), 1);
        far = clip.w > 0 ? std::min(far, std::max(clip.z / clip.w, 0.0)) : far;
    }
    const glm::dmat4 world_from_clip = glm::inverse(view.clip_from_world);
    const Bounds in_ndc{{-1, -1, 1}, {1, 1, far}};
    FrustumCorners corners;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec4 point = world_from_clip * glm::dvec4(in_ndc.corner(corner), 1);
        corners[corner] = glm::dvec3(point) / point.w;
    }
    return corners;
}

/// The twelve edges of each frustum, and the lines from its eye to its near plane.
std::shared_ptr<const Mesh> frustum_lines(const std::vector<const pipeline::View*>& views,
                                          const SceneDraws& scene) {
    auto mesh = std::make_shared<Mesh>(Mesh{.topology = Topology::lines});
    for (const pipeline::View* view : views) {
        const FrustumCorners corners = frustum_corners(*view, scene.bounds);
        const auto add_line = [&](const glm::dvec3& from, const glm::dvec3& to) {
            mesh->positions.emplace_back(from - scene.origin);
            mesh->positions.emplace_back(to - scene.origin);
        };
        for (int corner = 0; corner < 8; ++corner) {
            for (const int along : {1, 2, 4}) {
                if ((corner & along) == 0) {
                    add_line(corners[corner], corners[corner | along]);
                }
            }
            if (corner < 4 && view->eye.w != 0) {
                add_line(view->eye, corners[corner]);
            }
        }
    }
    return mesh;
}

/// The camera's lines are draw 0, and the light's, if any, draw 1.
AlteredDraws frustum_draws(const StagePainter& painter) {
    Renderer::State& state = painter.state;
    std::vector<const pipeline::View*> light_views;
    for (const ShadowPass& pass : first_shadow_passes(state.lights)) {
        light_views.push_back(&pass.view);
    }
    std::vector meshes{frustum_lines({&state.view}, state.draws)};
    if (!light_views.empty()) {
        meshes.push_back(frustum_lines(light_views, state.draws));
    }
    const pipeline::PassState pass{
        .surface = state.materials->bind(".inspect", {{".constant", 1.0f}}),
        .line_width = 1.5f * static_cast<float>(painter.scale())};
    AlteredDraws draws({});
    for (const auto& mesh : meshes) {
        const PreparedMesh& prepared = state.assets.request(mesh, false, false);
        state.assets.prepare(state.workers);
        draws.own_pass(draws.list.draws.emplace_back(
            pipeline::Draw{.world_from_local = glm::translate(glm::dmat4(1), state.draws.origin),
                           .geometry = &prepared.variant(false).geometry,
                           .pass = &pass}));
    }
    number_draws(draws.list);
    return draws;
}

/// The points that the observer is to see: the frustum as far as most of the picture lies, and
/// the whole scene if that is not much larger.
std::vector<glm::dvec3> points_of_interest(const StagePainter& painter, const Redrawn& seen) {
    const Renderer::State& state = painter.state;
    std::vector<float> distances;
    std::copy_if(seen.distances.data(), seen.distances.data() + seen.distances.size(),
                 std::back_inserter(distances), [](float value) { return std::isfinite(value); });
    const FrustumCorners corners = frustum_corners(state.view, state.draws.bounds);
    const auto distance_of = [&](int corner) {
        return -(state.frame.camera.view_from_world * glm::dvec4(corners[corner], 1)).z;
    };
    double part = 1;
    if (!distances.empty()) {
        const auto most = distances.begin() + std::ssize(distances) * 9 / 10;
        std::ranges::nth_element(distances, most);
        part = std::clamp((1.5 * *most - distance_of(0)) / (distance_of(4) - distance_of(0)), 0.0,
                          1.0);
    }
    std::vector<glm::dvec3> points{state.frame.camera.eye};
    Bounds frustum{points[0], points[0]};
    for (int corner = 0; corner < 4; ++corner) {
        frustum.add(points.emplace_back(glm::mix(corners[corner], corners[corner + 4], part)));
    }
    if (glm::length(state.draws.bounds.size()) < 1.5 * glm::length(frustum.size())) {
        for (int corner = 0; corner < 8 && !state.draws.bounds.empty(); ++corner) {
            points.push_back(state.draws.bounds.corner(corner));
        }
    }
    return points;
}

/// From the camera's right, a little above and behind it.
Observer place_observer(const StagePainter& painter, const std::vector<glm::dvec3>& points,
                        const glm::dvec3& up) {
    const glm::dmat3 axes = glm::transpose(glm::dmat3(painter.state.frame.camera.view_from_world));
    const glm::dvec3 back = glm::normalize(axes[0] + axes[2] * 0.15 + up * 0.55);
    const glm::dmat4 turn = look_at(glm::dvec3(0), -back, up);
    Bounds box;
    for (const glm::dvec3& point : points) {
        box.add(glm::dvec3(turn * glm::dvec4(point, 1)));
    }
    Observer observer;
    const glm::dmat4 lens =
        perspective(observer.fov, 1.0 * painter.width() / painter.height(), 1, 2);
    double distance = 0;
    for (const glm::dvec3& point : points) {
        const glm::dvec3 at = glm::dvec3(turn * glm::dvec4(point, 1)) - box.center();
        distance = std::max(distance, at.z + 1.05 * std::max(std::abs(at.x) * lens[0][0],
                                                             std::abs(at.y) * lens[1][1]));
    }
    observer.target = glm::transpose(turn) * glm::dvec4(box.center(), 1);
    observer.eye = observer.target + back * distance;
    return observer;
}

FrameCamera observer_camera(const StagePainter& painter, const Observer& observer,
                            const glm::dvec3& up, double near) {
    return {.view_from_world = look_at(observer.eye, observer.target, up),
            .clip_from_view = perspective(observer.fov, 1.0 * painter.width() / painter.height(),
                                          near, std::numeric_limits<double>::infinity())};
}

AlteredDraws both_sides(const StagePainter& painter) {
    AlteredDraws draws = painter.surfaces();
    draws.change_passes([](pipeline::PassState& pass) { pass.cull = Cull::none; });
    return draws;
}

/// Draws one pixel, straight toward the camera.
bool hides_camera(const StagePainter& painter, const Observer& observer, const glm::dvec3& up) {
    const glm::dvec3& eye = painter.state.frame.camera.eye;
    const double distance = glm::distance(observer.eye, eye);
    const FrameCamera probe{.view_from_world = look_at(observer.eye, eye, up),
                            .clip_from_view = perspective(1, 1, distance / 1024, distance)};
    const AlteredDraws draws = both_sides(painter);
    pipeline::View view =
        make_view(painter.state.draws, 1, 1, probe.view_from_world, probe.clip_from_view);
    view.draws = &draws.list;
    view.scene = painter.state.view.scene;
    return painter.redraw(view, probe).hit(0);
}

void explain_verdicts(const StagePainter& painter, const std::vector<std::uint8_t>& fates) {
    std::int64_t counts[std::size(verdicts)] = {};
    for (const pipeline::Draw& draw : painter.state.view.draws->draws) {
        for (std::int32_t id = draw.first_id; id < draw.end_id(); ++id) {
            ++counts[&verdict_of(fates[id]) - verdicts];
        }
    }
    for (const Verdict& verdict : verdicts) {
        painter.add_to_legend(verdict.color,
                              fmt::format("{} {}", counts[&verdict - verdicts], verdict.meaning));
    }
    painter.add_to_legend(camera_color, "the camera's frustum");
    if (!painter.state.lights.shadow_passes.empty()) {
        painter.add_to_legend(light_color, "the light's frustum");
    }
}

}  // namespace

void paint_frustum(StagePainter& painter) {
    Renderer::State& state = painter.state;
    std::vector<std::uint8_t> fates(state.view.draws->draw_of_page.size()
                                    << pipeline::DrawList::page_bits);
    pipeline::View judging = state.view;
    judging.fates = fates.data();
    state.run_geometry(Renderer::State::spare_slot, {{&judging}});

    const glm::dvec3 up = with_up_axis({0, 1, 0}, painter.settings.up);
    const Observer observer = state.frame.observer =
        painter.settings.observer
            ? *painter.settings.observer
            : place_observer(painter,
                             points_of_interest(painter, painter.redraw(painter.surfaces())), up);
    const FrameCamera outside =
        observer_camera(painter, observer, up, glm::distance(observer.eye, observer.target) / 1024);
    shading::Lighting lighting = state.lights.lighting;
    lighting.eye = pipeline::to_floats(observer.eye - state.draws.origin);
    lighting.orthographic = false;

    painter.antialias();
    const auto observe = [&](const AlteredDraws& draws, const FrameCamera& camera) {
        pipeline::View view = painter.view_through(camera, draws.list);
        view.scene = &lighting;
        return painter.redraw(view, camera);
    };
    // Indoors, the observer would see only walls. So if something hides the camera, all that is
    // nearer than the camera is cut away.
    const double camera_depth =
        -(outside.view_from_world * glm::dvec4(state.frame.camera.eye, 1)).z;
    const FrameCamera section = camera_depth > 0 && hides_camera(painter, observer, up)
                                    ? observer_camera(painter, observer, up, camera_depth)
                                    : outside;
    const auto observe_triangles = [&](bool binned) {
        AlteredDraws draws = both_sides(painter);
        draws.keep_triangles(
            [&](std::int32_t id) { return ((fates[id] & fate::binned) != 0) == binned; });
        return observe(draws, section);
    };
    const Redrawn kept = observe_triangles(true);
    const Redrawn culled = observe_triangles(false);
    const AlteredDraws frusta = frustum_draws(painter);
    const Redrawn lines = observe(frusta, outside);

    painter.paint([&](std::size_t pixel) {
        const auto color_in = [&](const Redrawn& layer) {
            return layer.hit(pixel)
                       ? verdict_of(fates[layer.ids[pixel]]).color * layer.relief(pixel)
                       : backdrop;
        };
        // Walls that are outside the frustum let what it holds show through.
        const bool culled_first = culled.distances[pixel] < kept.distances[pixel];
        const Redrawn& first = culled_first ? culled : kept;
        Paint color = color_in(first);
        if (culled_first && kept.hit(pixel)) {
            const bool is_outside = verdict_of(fates[culled.ids[pixel]]).fates == 0;
            color = glm::mix(color, color_in(kept), is_outside ? 0.6f : 0.25f);
        }
        if (!lines.hit(pixel)) {
            return color;
        }
        return glm::mix(color,
                        frusta.list.index_of(lines.ids[pixel]) == 0 ? camera_color : light_color,
                        lines.distances[pixel] < first.distances[pixel] ? 1.0f : 0.4f);
    });
    explain_verdicts(painter, fates);
}

}  // namespace bitsal::inspect
