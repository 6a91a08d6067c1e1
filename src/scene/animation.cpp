// Keyframes in, a matrix a node out. The formulas are those of glTF 2.0, appendix C.
#include <bitsal/error.h>
#include <bitsal/scene.h>

#include <algorithm>
#include <array>
#include <span>

#include "scene/pose.h"
#include "support/runs.h"

namespace bitsal {
namespace {

/// Where a moment falls: `fraction` of the way from key `before` to key `after`.
struct KeyInterval {
    std::size_t before = 0;
    std::size_t after = 0;
    double fraction = 0;
};

KeyInterval find_keys(const std::vector<double>& times, double seconds) {
    const auto after =
        static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    if (after == 0) {
        return {};
    }
    const std::size_t before = after - 1;
    if (after == times.size()) {
        return {before, before};
    }
    return {before, after, (seconds - times[before]) / (times[after] - times[before])};
}

std::size_t values_per_component(const Curve& curve) {
    return curve.times.size() * (curve.interpolation == Interpolation::cubic ? 3 : 1);
}

template <class Number>
void sample_curve(const Curve& curve, double seconds, std::span<Number> result) {
    if (curve.values.size() != values_per_component(curve) * result.size()) {
        throw Error("an animation curve's values do not match its times");
    }
    const auto [before, after, t] = find_keys(curve.times, seconds);
    for (std::size_t component = 0; component < result.size(); ++component) {
        const auto at = [&](std::size_t row) {
            return curve.values[row * result.size() + component];
        };
        double value = at(before);
        if (curve.interpolation == Interpolation::linear) {
            value = glm::mix(at(before), at(after), t);
        } else if (curve.interpolation == Interpolation::cubic) {
            // A Hermite spline. Tangents are per second, so they scale with the interval.
            const double interval = curve.times[after] - curve.times[before];
            const double leaving = interval * at(3 * before + 2);
            const double arriving = interval * at(3 * after);
            value = glm::mix(at(3 * before + 1), at(3 * after + 1), t * t * (3 - 2 * t)) +
                    t * (1 - t) * ((1 - t) * leaving - t * arriving);
        }
        result[component] = static_cast<Number>(value);
    }
}

glm::dvec3 sample_vector(const Curve& curve, double seconds, const glm::dvec3& rest) {
    if (curve.times.empty()) {
        return rest;
    }
    std::array<double, 3> xyz{};
    sample_curve<double>(curve, seconds, xyz);
    return {xyz[0], xyz[1], xyz[2]};
}

glm::dquat unit_quaternion(const double* xyzw) {
    return glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

glm::dquat sample_rotation(const Curve& curve, double seconds, const glm::dquat& rest) {
    if (curve.times.empty()) {
        return rest;
    }
    std::array<double, 4> xyzw{};
    sample_curve<double>(curve, seconds, xyzw);
    if (curve.interpolation != Interpolation::linear) {
        return unit_quaternion(xyzw.data());
    }
    // Mixed components would turn unevenly, and perhaps the long way around.
    const auto [before, after, t] = find_keys(curve.times, seconds);
    return glm::slerp(unit_quaternion(&curve.values[4 * before]),
                      unit_quaternion(&curve.values[4 * after]), t);
}

const Animation* required_animation(const Scene& scene, std::string_view name) {
    if (const Animation* found = find_animation(scene, name); found || name.empty()) {
        return found;
    }
    std::string known;
    for (std::size_t index = 0; const Animation& animation : scene.animations) {
        known +=
            (known.empty() ? "" : ", ") + std::to_string(index++) + " '" + animation.name + "'";
    }
    throw Error("there is no animation '" + std::string(name) + "'; the scene has " +
                (known.empty() ? "none" : known));
}

void play_track(const Track& track, double seconds, glm::dmat4& parent_from_local,
                std::vector<float>& morph_weights) {
    if (!track.position.times.empty() || !track.rotation.times.empty() ||
        !track.scale.times.empty()) {
        const Transform moved{sample_vector(track.position, seconds, track.rest.position),
                              sample_rotation(track.rotation, seconds, track.rest.rotation),
                              sample_vector(track.scale, seconds, track.rest.scale)};
        parent_from_local = moved.matrix();
    }
    if (const Curve& curve = track.morph_weights; !curve.times.empty()) {
        morph_weights.resize(curve.values.size() / values_per_component(curve));
        sample_curve<float>(curve, seconds, morph_weights);
    }
}

constexpr std::size_t nodes_per_job = 4096;

/// Turns each `parent_from_local` into `world_from_local`.
void compose_hierarchy(const Scene& scene, std::vector<glm::dmat4>& matrices, Workers& workers) {
    const auto compose = [&](NodeId id) {
        if (const auto parent = scene.parent(id)) {
            matrices[id] = matrices[*parent] * matrices[id];
        }
    };
    // First the nodes that have children. A parent may come after its child, so each node climbs
    // to a finished ancestor, then finishes the nodes on the way back down.
    std::vector<bool> finished(scene.size());
    std::vector<NodeId> climbed;
    for (NodeId start = 0; start < scene.size(); ++start) {
        for (auto id = scene.parent(start); id && !finished[*id]; id = scene.parent(*id)) {
            finished[*id] = true;
            climbed.push_back(*id);
        }
        for (; !climbed.empty(); climbed.pop_back()) {
            compose(climbed.back());
        }
    }
    // Nothing depends on the rest.
    for_each_run(workers, scene.size(), nodes_per_job, [&](NodeId first, NodeId end) {
        for (NodeId id = first; id < end; ++id) {
            if (!finished[id]) {
                compose(id);
            }
        }
    });
}

}  // namespace

const Animation* find_animation(const Scene& scene, std::string_view name) {
    const Animation* numbered = nullptr;
    for (std::size_t index = 0; const Animation& animation : scene.animations) {
        if (name.empty() || animation.name == name) {
            return &animation;
        }
        if (std::to_string(index++) == name) {
            numbered = &animation;
        }
    }
    return numbered;
}

double Animation::duration() const {
    double end = 0;
    for (const Track& track : tracks) {
        for (const Curve* curve :
             {&track.position, &track.rotation, &track.scale, &track.morph_weights}) {
            if (!curve->times.empty()) {
                end = std::max(end, curve->times.back());
            }
        }
    }
    return end;
}

void update_pose(Pose& pose, const Scene& scene, double seconds, std::string_view animation,
                 Workers& workers) {
    pose.world_from_local.resize(scene.size());
    pose.morph_weights.resize(scene.size());
    for_each_run(workers, scene.size(), nodes_per_job, [&](NodeId first, NodeId end) {
        for (NodeId id = first; id < end; ++id) {
            pose.world_from_local[id] = scene.node(id).parent_from_local;
            pose.morph_weights[id] = scene.node(id).morph_weights;
        }
    });
    if (const Animation* playing = required_animation(scene, animation)) {
        for (const Track& track : playing->tracks) {
            if (track.node >= scene.size()) {
                throw Error("animation '" + playing->name + "' moves a node outside the scene");
            }
            play_track(track, seconds, pose.world_from_local[track.node],
                       pose.morph_weights[track.node]);
        }
    }
    compose_hierarchy(scene, pose.world_from_local, workers);
}

Pose pose_scene(const Scene& scene, double seconds, std::string_view animation) {
    Pose pose;
    Workers alone(1);
    update_pose(pose, scene, seconds, animation, alone);
    return pose;
}

}  // namespace bitsal
