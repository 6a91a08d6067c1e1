#include <bitsal/image_file.h>
#include <fmt/core.h>

#include "cli/job.h"
#include "cli/json.h"
#include "cli/output.h"
#include "cli/stages_page.h"

namespace bitsal::cli {
namespace {

Json stages_report(const StageCounts& counts, const std::vector<StagePicture>& pictures,
                   const std::vector<OutputFile>& files) {
    Json listed = Json::object();
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        Json legend = Json::array();
        for (const auto& [color, meaning] : pictures[index].legend) {
            legend.push_back({{"color", {color.r, color.g, color.b}}, {"meaning", meaning}});
        }
        listed[std::string(stage_pictures()[index].name)] = {{"file", files[index].path().string()},
                                                             {"legend", legend}};
    }
    return {{"page", files.back().path().string()},
            {"counts",
             {{"draws", counts.draws},
              {"triangles", counts.triangles},
              {"vertices", counts.vertices},
              {"assembled", counts.assembled},
              {"outside", counts.outside},
              {"clipped", counts.clipped},
              {"facing_away", counts.facing_away},
              {"binned", counts.binned},
              {"tiles", counts.tiles},
              {"fragments", counts.fragments},
              {"shadow_maps", counts.shadow_maps}}},
            {"pictures", listed}};
}

/// A file for each picture, and last the page.
std::vector<OutputFile> stage_files(const Arguments& arguments) {
    const std::filesystem::path folder =
        arguments.last("--output").value_or(input_path(arguments).stem().string() + "-stages");
    if (std::error_code absent; folder.empty() || folder == "-" ||
                                (exists(folder, absent) && !is_directory(folder, absent))) {
        throw Error(fmt::format("--output must be a folder, and '{}' is not", folder.string()));
    }
    std::vector<OutputFile> files;
    for (const auto& [show, name, description] : stage_pictures()) {
        files.emplace_back(folder / fmt::format("{:02}-{}.png", files.size() + 1, name), true);
    }
    files.emplace_back(folder / "index.html", true);
    return files;
}

Status run_stages(const Arguments& arguments) {
    if (arguments.has("--show")) {
        throw Error("`stages` draws every stage; `render --show NAME` draws one");
    }
    const std::vector<OutputFile> files = stage_files(arguments);
    std::ranges::for_each(files, &OutputFile::check);
    Job job(arguments);
    for (const OutputFile& file : files) {
        file.protect(job.files());
    }

    Settings settings = job.document().settings;
    StageCounts counts;
    std::vector<StagePicture> pictures;
    for (const Described<Show>& stage : stage_pictures()) {
        settings.show = stage.value;
        const Frame& frame = job.draw(job.document().scene, settings);
        pictures.push_back({stage.value, encode_png(frame.image), frame.legend});
        counts = frame.counts;
    }
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        files[index].write(pictures[index].png);
    }
    files.back().write(stages_page(job.input().filename().string(), settings, counts, pictures));
    if (arguments.has("--json")) {
        print_json(stages_report(counts, pictures, files));
    } else {
        print(printable(files.back().path().string()) + "\n");
    }
    return job.report();
}

template <class Value>
std::string listed_names(std::span<const Described<Value>> list) {
    std::string lines;
    for (const auto& [value, name, description] : list) {
        lines += fmt::format("  {:22}{}\n", name, description);
    }
    return lines;
}

const Registration stages_registration([] {
    return Command{
        .name = "stages",
        .summary = "Picture every stage of the pipeline, with a page that walks through them",
        .rank = 45,
        .groups = with_drawing_options(
            {{"-o,--output", "FOLDER", "Default: <input name>-stages"}, json_option()}),
        .footer = fmt::format("The stages, each of which is also `bitsal render --show NAME`:\n{}\n"
                              "The mistakes, for --mistake:\n{}\n"
                              "Example: bitsal stages model.glb -o walk",
                              listed_names(stage_pictures()), listed_names(classic_mistakes())),
        .run = run_stages};
});

}  // namespace
}  // namespace bitsal::cli
