#include "cli/job.h"

#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/census.h"
#include "cli/terminal.h"

namespace bitsal::cli {
namespace {

OptionGroup picture_options() {
    OptionGroup group{"Picture"};
    for (const FieldInfo& field : settings_fields()) {
        if (!field.flag.empty()) {
            group.options.push_back(
                {std::string(field.flag), std::string(field.argument), std::string(field.help)});
        }
    }
    group.options.push_back({"--set", "KEY=VALUE", "Set any key of a scene file; may repeat"});
    return group;
}

bool shows_anything(const Document& document) {
    Geometry geometry;
    for (NodeId id = 0; id < document.scene.size(); ++id) {
        geometry.add(document.scene.node(id));
    }
    return geometry.triangles + geometry.lines + geometry.points > 0 || document.settings.sky ||
           !document.settings.screen_passes.empty();
}

void check_one_lens(const Arguments& arguments) {
    for (const char* lens : {"--fov", "--ortho"}) {
        for (const char* intrinsics : {"--intrinsics", "--opencv-intrinsics"}) {
            if (arguments.has(lens) && arguments.has(intrinsics)) {
                throw Error(
                    fmt::format("{} and {} both set the lens; give one of them", lens, intrinsics));
            }
        }
    }
}

}  // namespace

OptionGroup input_options(bool many_inputs) {
    return {"Input",
            {{"INPUT", many_inputs ? "FILE..." : "FILE",
              "A scene (.toml) or a model (.gltf, .glb, .obj, .ply, .stl)"},
             {"--scene", "NAME|N", "Which of a glTF file's scenes"},
             {"--root", "FOLDER", "Let the input read files under this folder too; may repeat"},
             {"--allow-code", "", "Let a scene file compile and run shader sources"},
             {"--allow-missing", "", "Exit with 0, not 3, if a texture or material is missing"}}};
}

std::vector<OptionGroup> with_drawing_options(std::vector<Option> own, bool many_inputs) {
    return {{"Options", std::move(own)},
            input_options(many_inputs),
            picture_options(),
            {"Speed (these change no pixel)",
             {{"--threads", "N", "Default: the CPUs allowed"},
              {"--simd", "step|sse4|avx2|avx512|neon", "Default: the widest that the CPU has"}}}};
}

std::filesystem::path input_path(const Arguments& arguments) {
    return arguments.last("INPUT").value();
}

LoadOptions load_options(const Arguments& arguments) {
    check_one_lens(arguments);
    LoadOptions options{.allow_code = arguments.has("--allow-code"),
                        .scene = arguments.last("--scene").value_or(""),
                        .overrides = arguments.all("--set")};
    for (const std::string& root : arguments.all("--root")) {
        if (std::error_code ignored; !std::filesystem::is_directory(root, ignored)) {
            throw Error(fmt::format("--root must be a folder, and '{}' is not", root));
        }
        options.roots.emplace_back(root);
    }
    for (const FieldInfo& field : settings_fields()) {
        if (const std::optional<std::string> text = arguments.last(field.flag)) {
            options.flags.emplace(field.flag, *text);
        }
    }
    return options;
}

RendererOptions renderer_options(const Arguments& arguments) {
    static bool warned = false;
    if (!arguments.has("--simd") && available_simd().back() == "step" &&
        !std::exchange(warned, true)) {
        tell("warning: drawing will be very slow: the fast builds need a CPU with SSE4.2 or NEON");
    }
    return {.threads = arguments.integer("--threads", 1, limits::threads).value_or(0),
            .simd = arguments.last("--simd").value_or("")};
}

void check_drawing_options(const Arguments& arguments) {
    for (const FieldInfo& field : settings_fields()) {
        if (const std::optional<std::string> text = arguments.last(field.flag)) {
            parse_option(field.flag, field, *text);
        }
    }
    load_options(arguments);
    const Renderer renderer(renderer_options(arguments));
}

Job::Job(const Arguments& arguments, std::filesystem::path input)
    : input_(std::move(input)),
      allow_missing_(arguments.has("--allow-missing")),
      renderer_(renderer_options(arguments)),
      document_(load(input_, load_options(arguments))),
      missing_(document_.missing.begin(), document_.missing.end()) {
    if (!shows_anything(document_)) {
        throw Error(input_.string() + ": nothing to draw: it has no triangles, lines or points");
    }
}

std::vector<std::filesystem::path> Job::files() const {
    std::vector<std::filesystem::path> files = document_.files;
    files.insert(files.end(),
                 {input_, document_.settings.environment_file, document_.settings.shader});
    return files;
}

const Frame& Job::draw(const Scene& scene, const Settings& settings, const Outputs& outputs) try {
    const Frame& frame = renderer_.render(scene, settings, outputs);
    missing_.insert(frame.missing.begin(), frame.missing.end());
    return frame;
} catch (const Error& error) {
    throw Error(fmt::format("{}: {}", input_.string(), error.what()));
}

Explainer Job::explain() try {
    Explainer explainer(renderer_, document_.scene, document_.settings);
    missing_.insert(explainer.frame().missing.begin(), explainer.frame().missing.end());
    return explainer;
} catch (const Error& error) {
    throw Error(fmt::format("{}: {}", input_.string(), error.what()));
}

Status Job::report() {
    const auto tell_once = [this](const std::string& message) {
        if (reported_.insert(message).second) {
            tell("warning: " + message);
        }
    };
    std::ranges::for_each(document_.warnings, tell_once);
    std::ranges::for_each(missing_, tell_once);
    return missing_.empty() || allow_missing_ ? Status::done : Status::missing_files;
}

}  // namespace bitsal::cli
