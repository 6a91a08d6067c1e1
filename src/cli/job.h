// What the commands that draw have in common: their options, the loaded input and a renderer.
#pragma once

#include <bitsal/load.h>
#include <bitsal/renderer.h>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "cli/command.h"

namespace bitsal::cli {

/// INPUT, and what it may reach.
OptionGroup input_options();

/// The options of the input, a command's `own`, then those of the picture and the renderer.
std::vector<OptionGroup> with_drawing_options(std::vector<Option> own);

std::filesystem::path input_path(const Arguments& arguments);
LoadOptions load_options(const Arguments& arguments);
RendererOptions renderer_options(const Arguments& arguments);

class Job {
public:
    /// Loads the input, and lays the picture flags over its settings. Throws `Error` if it holds
    /// nothing to draw.
    explicit Job(const Arguments& arguments) : Job(arguments, input_path(arguments)) {}
    Job(const Arguments& arguments, std::filesystem::path input);

    const std::filesystem::path& input() const { return input_; }
    const Document& document() const { return document_; }
    Renderer& renderer() { return renderer_; }

    /// The frame is valid until the next call.
    const Frame& draw() { return draw(document_.scene, document_.settings); }
    const Frame& draw(const Scene& scene, const Settings& settings);

    /// Prints the warnings and missing files that are not yet printed. A command calls it once its
    /// work has succeeded, so that a failure is the only message.
    Status report();

private:
    std::filesystem::path input_;
    bool allow_missing_;
    Renderer renderer_;
    Document document_;
    std::set<std::string> missing_;  ///< The document's, and textures that frames did not decode.
    std::set<std::string> reported_;
};

}  // namespace bitsal::cli
