#include "io/scene_file/reader.h"

#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <fmt/core.h>

namespace bitsal::io::scene_file {
namespace {

void check_limit(double amount, std::size_t limit, std::string_view what, const Value& where) {
    if (amount > static_cast<double>(limit)) {
        where.fail(fmt::format("{} brings the scene to {:.0f} {}; the limit is {}",
                               in_quotes(where.key), amount, what, limit));
    }
}

}  // namespace

void spend(double& spent, double amount, std::size_t limit, std::string_view what,
           const Value& where) {
    spent += amount;
    check_limit(spent, limit, what, where);
}

void Tally::add(const Tally& other) {
    nodes += other.nodes;
    primitives += other.primitives;
    keyframes += other.keyframes;
    depth = std::max(depth, other.depth);
    still = still && other.still;
}

void Tally::check(const Value& where) const {
    check_limit(nodes, limits::nodes, "nodes and copies", where);
    check_limit(primitives, limits::triangles, "triangles", where);
    check_limit(keyframes, limits::generated_keyframes, "keyframes", where);
    check_limit(static_cast<double>(depth), limits::file_nesting, "levels of nodes", where);
}

std::pair<FileFinder, std::string> Reader::search_for(const Value& value) const {
    if (value.source->finder) {
        return {*value.source->finder, value.text()};
    }
    const std::filesystem::path typed = value.text();
    return {FileFinder(typed, options), typed.filename()};
}

std::filesystem::path Reader::find_file(const Value& value) {
    const auto [finder, name] = search_for(value);
    try {
        return document.files.emplace_back(finder.find(name));
    } catch (const Error& error) {
        // The finder starts with the file's name, which `fail` gives with the line.
        const std::string_view message = error.what();
        const std::string start = value.source->label + ": ";
        value.fail(message.substr(message.starts_with(start) ? start.size() : 0));
    }
}

const ShaderInfo& Reader::shader(const std::string& name) {
    const auto known = shaders.find(name);
    return known != shaders.end() ? known->second
                                  : shaders.emplace(name, describe_shader(name)).first->second;
}

}  // namespace bitsal::io::scene_file
