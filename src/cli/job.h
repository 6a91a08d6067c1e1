// What the commands that draw have in common: their options, the loaded input and a renderer.
#pragma once

#include <bitsal/explain.h>
#include <bitsal/load.h>
#include <bitsal/renderer.h>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "cli/command.h"

namespace bitsal::cli {

/// INPUT, and what it may reach.
OptionGroup input_options(bool many_inputs = false);

/// A command's `own` options, then those of the input, the picture and the renderer.
std::vector<OptionGroup> with_drawing_options(std::vector<Option> own, bool many_inputs = false);

std::filesystem::path input_path(const Arguments& arguments);
LoadOptions load_options(const Arguments& arguments);
RendererOptions renderer_options(const Arguments& arguments);

/// Throws `Error` for a flag that is wrong whatever the input, so that a batch says so only once.
void check_drawing_options(const Arguments& arguments);

class Job {
public:
    /// Loads the input, and lays the picture flags over its settings. Throws `Error` if it holds
    /// nothing to draw.
    explicit Job(const Arguments& arguments) : Job(arguments, input_path(arguments)) {}
    Job(const Arguments& arguments, std::filesystem::path input);

    const std::filesystem::path& input() const { return input_; }
    const Document& document() const { return document_; }
    Renderer& renderer() { return renderer_; }

    /// Every file that the picture is made from. No output may replace one.
    std::vector<std::filesystem::path> files() const;
    /// Files that the document lacks, and textures that the frames so far could not decode.
    const std::set<std::string>& missing() const { return missing_; }

    /// The frame is valid until the next call.
    const Frame& draw() { return draw(document_.scene, document_.settings); }
    const Frame& draw(const Scene& scene, const Settings& settings, const Outputs& outputs = {});
    /// Draws the frame, to be asked about.
    Explainer explain();

    /// Prints the warnings and missing files that are not yet printed. A command calls it once its
    /// work has succeeded, so that a failure is the only message.
    Status report();

private:
    std::filesystem::path input_;
    bool allow_missing_;
    Renderer renderer_;
    Document document_;
    std::set<std::string> missing_;
    std::set<std::string> reported_;
};

}  // namespace bitsal::cli
