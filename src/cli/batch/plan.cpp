#include "cli/batch/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace bitsal::cli {
namespace {

constexpr int most_shards = 1'000'000;

/// Finds two outputs of the same name before either is written.
class NameClaims {
public:
    /// Pictures may follow each other down one pipe, but two kinds of output may not.
    void claim(const OutputFile& file, const std::string& flag, const PictureId& picture = {}) {
        const std::string name = real_folder(file.path().parent_path()) / file.path().filename();
        const auto [found, is_new] = claims_.try_emplace(name, flag, picture.index);
        if (is_new || name == "/dev/null") {
            return;
        }
        const auto& [other_flag, other_index] = found->second;
        if (other_flag != flag) {
            throw Error(
                fmt::format("{} and {} both name '{}'", other_flag, flag, file.path().string()));
        }
        if (!file.is_standard_output()) {
            throw Error(fmt::format(
                "{}: two {} would be written to '{}'; put {} in the name", flag,
                other_index == picture.index ? "frames" : "inputs", file.path().string(),
                other_index == picture.index ? "{frame:04}" : "{name}, {folder} or {index}"));
        }
    }

private:
    /// Links can give one folder two names.
    const std::filesystem::path& real_folder(const std::filesystem::path& folder) {
        const auto [found, is_new] = folders_.try_emplace(folder.string());
        if (is_new) {
            const std::filesystem::path whole = std::filesystem::current_path() / folder;
            std::error_code unreachable;
            const std::filesystem::path real = weakly_canonical(whole, unreachable);
            found->second = unreachable ? whole : real;
        }
        return found->second;
    }

    std::unordered_map<std::string, std::filesystem::path> folders_;
    std::unordered_map<std::string, std::pair<std::string, std::size_t>> claims_;
};

/// It covers every shard, since they may write to the same folder.
void check_names(const Plan& plan) {
    const Sequence& sequence = plan.sequence;
    // One input's names differ in every frame if they do in two. With more, "a1" and frame 1 can
    // meet "a" and frame 11.
    const int last =
        plan.inputs.size() > 1 ? sequence.last() : std::min(sequence.last(), sequence.first() + 1);
    NameClaims claims;
    if (plan.manifest) {
        claims.claim(*plan.manifest, "--manifest");
    }
    for (std::size_t index = 0; index < plan.inputs.size(); ++index) {
        for (PictureId picture{plan.inputs[index], index, sequence.first()}; picture.frame <= last;
             ++picture.frame) {
            for (const Product& product : plan.products) {
                const OutputFile file = product.file_for(picture);
                if (plan.resume && file.is_standard_output()) {
                    throw Error("--resume needs files to find, and cannot be used with a pipe");
                }
                claims.claim(file, product.flag, picture);
            }
        }
    }
}

}  // namespace

OptionGroup batch_options() {
    OptionGroup group{"Many pictures", sequence_options()};
    group.options.insert(
        group.options.end(),
        {{"--shard", "I/N", "Draw only share I of N, counted from 0"},
         {"--resume", "", "Skip each picture whose files are all there"},
         {"--manifest", "FILE.json", "List what was written and what failed; --json prints it"}});
    return group;
}

Plan::Plan(const Arguments& arguments)
    : sequence(arguments),
      products(products_of(arguments, !sequence.is_still())),
      resume(arguments.has("--resume")) {
    std::ranges::copy(arguments.all("INPUT"), std::back_inserter(inputs));
    std::tie(shard, shards) =
        arguments.integer_pair("--shard", "I/N", 0, most_shards).value_or(std::pair(0, 1));
    if (shard >= shards) {
        throw Error(
            fmt::format("--shard {}/{}: shards count from 0, so I must be below N", shard, shards));
    }
    if (const std::optional<std::string> name = arguments.last("--manifest")) {
        check_standard_output(arguments, "--manifest", false);
        format_of("--manifest", *name, {Format::json});
        // Its folder may be one that the pictures make.
        manifest.emplace(*name, true);
        manifest->check();
        manifest->protect({arguments.last("--cameras").value_or("")});
        manifest->protect(inputs);
    }
    check_names(*this);
}

// Shares are dealt like cards, because neighboring frames cost about the same.
FrameShare Plan::share_of(std::size_t index) const {
    const int frames = sequence.last() - sequence.first() + 1;
    const auto hands = static_cast<std::size_t>(shards);
    // With enough inputs to go around, each is loaded by one shard only.
    if (inputs.size() >= hands) {
        return {sequence.first(), 1, static_cast<int>(index % hands) == shard ? frames : 0};
    }
    const auto dealt = static_cast<int>(index * frames % hands);
    const int skipped = (shard - dealt + shards) % shards;
    return {sequence.first() + skipped, shards, (frames - skipped + shards - 1) / shards};
}

std::int64_t Plan::picture_count() const {
    std::int64_t count = 0;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        count += share_of(index).count;
    }
    return count;
}

}  // namespace bitsal::cli
