// Where a node is: its transform, its keyframes, and its copies.
#include <bitsal/copies.h>
#include <bitsal/limits.h>

#include <cmath>

#include "io/scene_file/reader.h"

namespace bitsal::io::scene_file {
namespace {

/// A transform as people type it.
struct Placement {
    glm::dvec3 position{0.0};
    glm::dvec3 angles{0.0};
    std::optional<glm::dvec3> target;  ///< Replaces `angles`.
    glm::dvec3 scale{1.0};
};

enum class Easing : std::uint8_t { linear, step, smooth };

Placement read_pose(Table& table, Placement pose) {
    const auto vector = [](const Value& value) {
        return from_field_value<glm::dvec3>({}, value.as({.type = FieldType::vector}));
    };
    if (const Value* position = table.get("position")) {
        pose.position = vector(*position);
    }
    if (const Value* turn = table.one_of({"rotation", "target"})) {
        pose.target.reset();
        (turn->key == "target" ? pose.target.emplace() : pose.angles) = vector(*turn);
        if (pose.target == pose.position) {
            turn->fail("'target' must differ from 'position'");
        }
    }
    pose.scale = table.read("scale", pose.scale);
    return pose;
}

Transform transform_of(const Placement& pose, const glm::dvec3& up) {
    return {pose.position,
            pose.target ? rotation_toward(*pose.target - pose.position, up)
                        : rotation_from_euler(pose.angles),
            pose.scale};
}

Placement between(const Placement& from, const Placement& to, double t) {
    return {glm::mix(from.position, to.position, t), glm::mix(from.angles, to.angles, t),
            to.target ? std::optional(glm::mix(*from.target, *to.target, t)) : std::nullopt,
            glm::mix(from.scale, to.scale, t)};
}

void add_keyframe(Track& track, double time, const Transform& at) {
    const auto add = [&](Curve& curve, std::initializer_list<double> values) {
        curve.times.push_back(time);
        curve.values.insert(curve.values.end(), values);
    };
    add(track.position, {at.position.x, at.position.y, at.position.z});
    add(track.rotation, {at.rotation.x, at.rotation.y, at.rotation.z, at.rotation.w});
    add(track.scale, {at.scale.x, at.scale.y, at.scale.z});
}

/// Quaternions take the short way, so a turn from 0 to 360 degrees would stand still. Cutting an
/// interval into pieces makes the node follow the typed angles, an easing or a target.
double pieces_between(const Placement& from, const Placement& to, Easing easing) {
    constexpr double degrees_a_piece = 5;
    constexpr double pieces_a_curve = 64;
    if (easing == Easing::step) {
        return 1;
    }
    return std::max(easing == Easing::smooth || to.target ? pieces_a_curve : 1,
                    std::ceil(glm::distance(from.angles, to.angles) / degrees_a_piece));
}

Track read_track(Reader& reader, const Value& keyframes, Easing easing, Placement pose,
                 const glm::dvec3& up) {
    Track track{.rest = transform_of(pose, up)};
    track.position.interpolation = track.rotation.interpolation = track.scale.interpolation =
        easing == Easing::step ? Interpolation::step : Interpolation::linear;
    std::optional<double> last_time;
    for (const Value& keyframe : keyframes.list()) {
        Table table(keyframe);
        const auto time = table.read<std::optional<double>>("time", {}, at_least_zero);
        const Placement next = read_pose(table, pose);
        table.finish();
        if (!time || time <= last_time) {
            keyframe.fail("each keyframe needs a 'time', later than the one before");
        }
        if (last_time && next.target.has_value() != pose.target.has_value()) {
            keyframe.fail("keyframes cannot switch between 'rotation' and 'target'");
        }
        const double pieces = last_time ? pieces_between(pose, next, easing) : 1;
        spend(reader.keyframes, pieces, limits::generated_keyframes, "keyframes", keyframe);
        for (int piece = 1; piece < pieces; ++piece) {
            const double t = piece / pieces;
            const double eased = easing == Easing::smooth ? t * t * (3 - 2 * t) : t;
            add_keyframe(track, std::lerp(*last_time, *time, t),
                         transform_of(between(pose, next, eased), up));
        }
        add_keyframe(track, *time, transform_of(next, up));
        pose = next;
        last_time = time;
    }
    return track;
}

}  // namespace

void read_placement(Reader& reader, Table& node, bool aimed, Blueprint& blueprint) {
    const glm::dvec3 up =
        reader.document.settings.up == UpAxis::z ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0);
    const Placement pose =
        read_pose(node, {.target = aimed ? std::optional(glm::dvec3(0)) : std::nullopt});
    blueprint.node.parent_from_local = transform_of(pose, up).matrix();
    const Easing easing = node.choose("easing", Easing::linear, {"linear", "step", "smooth"});
    if (const Value* keyframes = node.get("keyframes");
        keyframes != nullptr && !keyframes->list().empty()) {
        blueprint.track = read_track(reader, *keyframes, easing, pose, up);
    }
}

std::optional<Copies> read_copies(Table& node) {
    const Value* given = node.one_of({"grid", "scatter"});
    if (!given) {
        return std::nullopt;
    }
    constexpr Range count_range{1, limits::nodes};
    Table table(*given);
    Variation variation;
    variation.seed = table.read("seed", variation.seed, seed_range);
    variation.turn = table.read("turn", variation.turn);
    variation.scale = table.read("scale", variation.scale, above_zero);
    Copies copies;
    if (given->key == "grid") {
        const Value* count = table.get("count");
        if (count && count->kind == Value::Kind::scalar) {
            count->as({.type = FieldType::vector});  // One number could mean a row or a cube.
        }
        const Grid grid{table.read("count", Grid{}.count, count_range),
                        table.read("spacing", Grid{}.spacing), variation};
        copies = {1.0 * grid.count.x * grid.count.y * grid.count.z,
                  [grid] { return place_copies(grid); }};
    } else {
        const Scatter scatter{table.read("count", Scatter{}.count, count_range),
                              table.read("size", Scatter{}.size, at_least_zero),
                              table.read("round", Scatter{}.round),
                              table.read("hollow", Scatter{}.hollow, {0, 0.95}), variation};
        copies = {1.0 * scatter.count, [scatter] { return place_copies(scatter); }};
    }
    table.finish();
    Tally{.nodes = copies.count}.check(*given);
    return copies;
}

}  // namespace bitsal::io::scene_file
