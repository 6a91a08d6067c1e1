#pragma once

#include <bitsal/fields.h>
#include <bitsal/scene.h>
#include <bitsal/settings.h>

#include <filesystem>
#include <string>
#include <vector>

namespace bitsal {

struct LoadOptions {
    /// Folders that an input may read from, besides its own and the working directory.
    std::vector<std::filesystem::path> roots;
    bool allow_code = false;  ///< Whether a scene file may name shader sources, which are programs.
    std::string scene;        ///< Which of a glTF file's scenes, by name or number.
    /// "KEY=VALUE" for any key of a scene file, as `--set` takes it. They apply to models, too.
    std::vector<std::string> overrides;
    Flags flags;  ///< Picture flags, which override both the file and `overrides`.
};

/// What a file holds, and what went wrong short of an error.
struct Document {
    Scene scene;
    Settings settings;
    std::vector<std::string> warnings;  ///< Features of the file that the picture lacks.
    std::vector<std::string> missing;   ///< One message a texture or material file not found.
    std::vector<std::filesystem::path> files;  ///< Every file that the document depends on.
    /// The keys that `LoadOptions::overrides` reach lights and materials by, such as "lights.sun".
    /// A material's only pass shares its key; several are under "passes.0", "passes.1" and so on.
    std::map<NodeId, std::string> light_keys;
    std::map<std::shared_ptr<const Material>, std::string> material_keys;
    std::map<NodeId, std::string> node_keys;  ///< Those within a model or a group have none.
};

/// Reads a scene file or a model, by its extension. Throws `Error`.
Document load(const std::filesystem::path& path, const LoadOptions& options = {});

/// Writes a scene file that `extends` the scene or model `base` and holds `overrides`, so that
/// loading it equals loading `base` with them. Throws `Error` rather than replace a file.
void save_overrides(const std::filesystem::path& path, const std::filesystem::path& base,
                    const std::vector<std::string>& overrides);

}  // namespace bitsal
