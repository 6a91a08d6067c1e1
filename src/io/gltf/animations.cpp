#include "io/gltf/animations.h"

#include <algorithm>

namespace bitsal::io::gltf {
namespace {

Interpolation read_interpolation(const Json& json) {
    const std::string_view name = json.text("LINEAR");
    if (name != "LINEAR" && name != "STEP" && name != "CUBICSPLINE") {
        json.fail("must be LINEAR, STEP or CUBICSPLINE");
    }
    return name == "LINEAR" ? Interpolation::linear
           : name == "STEP" ? Interpolation::step
                            : Interpolation::cubic;
}

struct AnimatedProperty {
    Curve Track::*curve = nullptr;
    std::size_t width = 0;
    std::size_t elements_per_key = 1;
};

AnimatedProperty read_property(const Json& path, std::size_t target_count) {
    if (path.text() == "translation") {
        return {&Track::position, 3};
    }
    if (path.text() == "rotation") {
        return {&Track::rotation, 4};
    }
    if (path.text() == "scale") {
        return {&Track::scale, 3};
    }
    if (path.text() != "weights") {
        path.fail("must be translation, rotation, scale or weights");
    }
    return {&Track::morph_weights, 1, target_count};
}

Channel find_channel(Buffers& buffers, const Json& sampler, const AnimatedProperty& property) {
    Channel channel{.curve = property.curve,
                    .interpolation = read_interpolation(sampler["interpolation"]),
                    .times = find_accessor(buffers, sampler["input"], 1),
                    .values = find_accessor(buffers, sampler["output"], property.width)};
    const std::size_t per_key =
        property.elements_per_key * (channel.interpolation == Interpolation::cubic ? 3 : 1);
    if (channel.values.count / per_key != channel.times.count ||
        channel.values.count % per_key != 0) {
        sampler.fail("has " + std::to_string(channel.values.count) + " values for " +
                     std::to_string(channel.times.count) + " times, and needs " +
                     std::to_string(per_key) + " for each");
    }
    return channel;
}

std::vector<double> read_numbers(ByteReader& reader, const Accessor& accessor) {
    std::vector<float> numbers(accessor.count * accessor.width);
    unpack_accessor(reader, accessor, numbers.data(), accessor.width);
    require_finite(accessor, numbers);
    return {numbers.begin(), numbers.end()};
}

Curve read_curve(ByteReader& reader, const Channel& channel) {
    Curve curve{channel.interpolation, read_numbers(reader, channel.times),
                read_numbers(reader, channel.values)};
    if (!std::ranges::is_sorted(curve.times)) {
        channel.times.json.fail("an animation's times must rise");
    }
    return curve;
}

}  // namespace

std::vector<Channel> plan_animations(Asset& asset, Buffers& buffers, const Hierarchy& hierarchy,
                                     std::span<const std::size_t> target_counts) {
    std::vector<Channel> channels;
    const Json animations = asset.root["animations"];
    for (std::size_t animation = 0; animation < animations.size(); ++animation) {
        const Json samplers = animations.at(animation)["samplers"];
        for (const Json& json : animations.at(animation)["channels"].elements()) {
            // A channel without a node belongs to an extension.
            const Json node = json["target"]["node"];
            const auto id = node ? hierarchy.ids[node.index_in("nodes")] : std::nullopt;
            if (!id) {
                continue;
            }
            const auto property = read_property(json["target"]["path"], target_counts[*id]);
            if (property.elements_per_key == 0) {
                continue;
            }
            Channel channel =
                find_channel(buffers, samplers.at(json["sampler"].index_in(samplers)), property);
            channel.animation = animation;
            channel.node = *id;
            asset.budget.claim(channel.times.count + channel.values.count * property.width,
                               sizeof(double), json);
            channels.push_back(std::move(channel));
        }
    }
    return channels;
}

std::vector<Animation> read_animations(const Json& root, ByteReader& reader,
                                       const Hierarchy& hierarchy,
                                       const std::vector<Channel>& channels) {
    std::vector<Animation> animations;
    for (const Json& json : root["animations"].elements()) {
        animations.push_back({name_or_number(json, "animation", animations.size())});
    }
    std::map<std::pair<std::size_t, NodeId>, std::size_t> track_numbers;
    for (const Channel& channel : channels) {
        std::vector<Track>& tracks = animations[channel.animation].tracks;
        const auto [entry, is_new] =
            track_numbers.try_emplace({channel.animation, channel.node}, tracks.size());
        if (is_new) {
            tracks.push_back(
                {channel.node, read_rest_transform(hierarchy.nodes[channel.node].json)});
        }
        tracks[entry->second].*channel.curve = read_curve(reader, channel);
    }
    return animations;
}

}  // namespace bitsal::io::gltf
