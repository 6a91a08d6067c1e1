#include <bitsal/transform.h>
#include <fmt/core.h>

#include <algorithm>
#include <glm/matrix.hpp>

#include "frame/views.h"
#include "inspect/positions.h"
#include "inspect/steps.h"

namespace bitsal {
namespace {

/// Rounding leaves tiny components where a person expects 0.
std::string in_brackets(glm::dvec3 v) {
    const double noise = 1e-7 * glm::length(v);
    v = glm::mix(v, glm::dvec3(0), glm::lessThanEqual(glm::abs(v), glm::dvec3(noise)));
    return fmt::format("({:.5g}, {:.5g}, {:.5g})", v.x, v.y, v.z);
}

std::string as_transform(const glm::dmat4& matrix) {
    const std::optional<Transform> parts = decompose(matrix);
    if (!parts) {
        return "a matrix that shears or flattens";
    }
    const glm::dvec3 degrees = glm::round(euler_from_rotation(parts->rotation) * 1e5) / 1e5;
    return fmt::format("T{} R{} S{}", in_brackets(parts->position), in_brackets(degrees),
                       in_brackets(parts->scale));
}

std::vector<std::string> how_model_was_built(const inspect::Replay& replay, int draw,
                                             const glm::dmat4& mirror) {
    const NodeId node = replay.state.draws.list.draws[draw].node;
    const SceneDraws::Source& source = replay.state.draws.source(draw);
    if (source.own != nullptr && !source.own->pose.joints.empty()) {
        return {"The skin's joints have moved the vertex; this takes their space to the world."};
    }
    std::vector<std::string> how;
    if (const auto& instances = replay.scene.node(node).instances; !instances.empty()) {
        how.push_back(fmt::format("  instance {}: {}", source.instance,
                                  as_transform(mirror * instances[source.instance] * mirror)));
    }
    const std::vector<glm::dmat4>& world = replay.state.pose.world_from_local;
    for (std::optional<NodeId> id = node; id; id = replay.scene.parent(*id)) {
        const std::optional<NodeId> parent = replay.scene.parent(*id);
        const glm::dmat4 above = parent ? world[*parent] : glm::dmat4(1);
        // An animation replaces the node's own matrix, and the pose keeps only the product.
        const glm::dmat4 own = glm::determinant(above) == 0
                                   ? replay.scene.node(*id).parent_from_local
                                   : glm::inverse(above) * world[*id];
        how.push_back(fmt::format("  {}: {}", inspect::node_label(replay.scene, *id),
                                  as_transform(mirror * own * mirror)));
    }
    how.emplace_back(
        "Each node scales (S), rotates (R, degrees) and translates (T). From the root down:");
    std::ranges::reverse(how);
    return how;
}

std::vector<std::string> how_view_was_built(const glm::dmat4& view_from_world, bool swapped) {
    const glm::dmat4 camera = glm::inverse(view_from_world);
    return {swapped
                ? "It turns first and moves second, by mistake. That is the view of this camera:"
                : "It moves the eye to the origin, then turns the camera's axes onto X, Y and Z.",
            "  eye " + in_brackets(camera[3]), "  X   " + in_brackets(camera[0]),
            "  Y   " + in_brackets(camera[1]), "  Z   " + in_brackets(camera[2])};
}

/// `forward` is the direction of view along the convention's own Z.
std::vector<std::string> how_projection_was_built(const glm::dmat4& matrix, const Lens& lens,
                                                  double forward) {
    const double scale_y = std::abs(matrix[1][1]);
    const double aspect = scale_y / matrix[0][0];
    const glm::dvec4 on_near = matrix * glm::dvec4(0, 0, forward * lens.near.value_or(0), 1);
    const double near_depth = std::round(on_near.z / on_near.w) + 0.0;
    const std::string depth = fmt::format(
        "  z / w runs from {} at the near plane ({:.5g}) to {} at the far plane ({:.5g})",
        near_depth, lens.near.value_or(0), near_depth == 1 ? 0 : 1, lens.far.value_or(0));
    if (is_orthographic(matrix)) {
        return {fmt::format("Orthographic, {:.5g} high, at an aspect of {:.5g}. w stays 1.",
                            2 / scale_y, aspect),
                fmt::format("  y is scaled by 2 / height = {:.7g}, and x by that over the aspect",
                            scale_y),
                depth};
    }
    return {fmt::format("Perspective, {:.5g} degrees high, at an aspect of {:.5g}. w becomes the "
                        "distance ahead.",
                        glm::degrees(2 * std::atan(1 / scale_y)), aspect),
            fmt::format("  y is scaled by 1 / tan(fov / 2) = {:.7g}, and x by that over the aspect",
                        scale_y),
            depth};
}

std::string where_vertex_is(int outcode) {
    if ((outcode & pipeline::outside::numbers) != 0) {
        return "Its position is NaN or infinite, so its triangles are dropped.";
    }
    const std::string_view side = inspect::side_of_frustum(outcode);
    return fmt::format("It is {}.", side.empty() ? "inside the frustum" : side);
}

Positions in_their_spaces(Positions at, const ConventionMatrices& theirs) {
    for (glm::dvec3* point : {&at.local, &at.moved, &at.world}) {
        *point = theirs.mirror * glm::dvec4(*point, 1);
    }
    at.view = theirs.view_from_world * glm::dvec4(at.world, 1);
    at.clip = theirs.clip_from_view * glm::dvec4(at.view, 1);
    at.ndc = at.clip / at.clip.w;
    return at;
}

std::vector<Step> vertex_shader_steps(inspect::Replay& replay, const inspect::DrawnVertex& vertex) {
    inspect::Recorder recorder;
    replay.run_vertex_shaders(vertex.draw, vertex.number, recorder);
    std::vector<Step> steps = shading_steps(replay, recorder, inspect::Event::whole_pixel);
    const pipeline::Draw& draw = replay.state.draws.list.draws[vertex.draw];
    if (const std::ptrdiff_t rows = draw.pass->surface.program->varying_rows; rows > 0) {
        const float* first = &draw.geometry->vertices.varyings[vertex.number * rows].x;
        steps.push_back({"own_varyings", {{"values", {first, first + 4 * rows}}}});
    }
    return steps;
}

}  // namespace

Positions inspect::positions_of(const Replay& replay, const DrawnVertex& vertex,
                                const Event& report) {
    const SceneDraws& draws = replay.state.draws;
    Positions at{.local = draws.source(vertex.draw).part->mesh->positions[vertex.number],
                 .moved = report.vector("local"),
                 .clip = report.vector("clip")};
    at.world = draws.list.draws[vertex.draw].world_from_local * glm::dvec4(at.moved, 1);
    at.view = replay.state.frame.camera.view_from_world * glm::dvec4(at.world, 1);
    at.ndc = at.clip / at.clip.w;
    // The stage snaps to 1/256 of a pixel, but holds only what is within its guard band.
    at.screen = report.integer("outcode") == 0
                    ? glm::dvec2(report.number("subpixel_x"), report.number("subpixel_y")) /
                          (256.0 * replay.settings.supersample)
                    : glm::dvec2(pixel_from_clip(replay.settings.width, replay.settings.height) *
                                 glm::dvec4(at.ndc, 1));
    return at;
}

std::string_view inspect::side_of_frustum(int outcode) {
    namespace outside = pipeline::outside;
    // The near plane comes first: behind the eye, a point is outside of some sides as well.
    constexpr std::pair<int, std::string_view> sides[] = {
        {outside::near, "on the eye's side of the near plane"},
        {outside::left, "left of the frustum (clip x < -w)"},
        {outside::right, "right of the frustum (clip x > w)"},
        {outside::bottom, "below the frustum (clip y < -w)"},
        {outside::top, "above the frustum (clip y > w)"},
        {outside::far, "beyond the far plane"}};
    for (const auto& [bit, words] : sides) {
        if ((outcode & bit) != 0) {
            return words;
        }
    }
    return {};
}

VertexExplanation Explainer::vertex(const Element& element, std::optional<Convention> convention) {
    Replay& replay = *replay_;
    const inspect::DrawnVertex vertex = inspect::find_vertex(replay, element);
    const pipeline::Draw& draw = replay.state.draws.list.draws[vertex.draw];
    VertexExplanation told{.vertex = element,
                           .node = inspect::node_label(replay.scene, element.node),
                           .steps = vertex_shader_steps(replay, vertex)};
    told.vertex.pass = replay.state.draws.source(vertex.draw).pass->number;

    inspect::Recorder recorder;
    inspect::Excerpt excerpt(replay.state, {{draw.first_id}}, "step");
    excerpt.set_corner(0, 0, vertex.number);
    replay.run_geometry(excerpt, recorder);
    const inspect::Event& report = *recorder.named("vertex").at(0);
    told.positions = positions_of(replay, vertex, report);
    told.cause = where_vertex_is(report.integer("outcode"));

    const FrameCamera& camera = frame().camera;
    ConventionMatrices theirs{.view_from_world = camera.view_from_world,
                              .clip_from_view = camera.clip_from_view,
                              .summary = "right-handed, looking along -Z; depth 1 to 0"};
    if (convention) {
        theirs = in_convention(*convention, camera.view_from_world, camera.clip_from_view);
        told.positions = in_their_spaces(told.positions, theirs);
    }
    told.convention = theirs.summary;
    const double forward = convention == Convention::d3d ? 1 : -1;
    told.matrices = {{"world_from_local", theirs.mirror * draw.world_from_local * theirs.mirror,
                      how_model_was_built(replay, vertex.draw, theirs.mirror)},
                     {"view_from_world", theirs.view_from_world,
                      how_view_was_built(theirs.view_from_world,
                                         replay.settings.mistakes.contains(Mistake::swapped_view))},
                     {"clip_from_view", theirs.clip_from_view,
                      how_projection_was_built(theirs.clip_from_view, camera.lens, forward)},
                     {"clip_from_world",
                      theirs.clip_from_view * theirs.view_from_world,
                      {"The product of the last two, which all draws share."}}};
    for (MatrixExplanation& shown : told.matrices) {
        shown.matrix = theirs.row_vectors ? glm::transpose(shown.matrix) : shown.matrix;
    }
    return told;
}

}  // namespace bitsal
