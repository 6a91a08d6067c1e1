#include "modules/shader_folders.h"

#include <bitsal/error.h>
#include <bitsal/renderer.h>
#include <bitsal/shaders.h>
#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "modules/modules.h"

namespace bitsal {
namespace {

using ProgramList = std::vector<const shading::Program*>;

/// A folder holds one module an instruction set, named as the built-in ones are.
void append_programs(const std::filesystem::path& folder, const std::string& simd,
                     ProgramList& list) {
    for (const auto* program = programs_in(folder / built_in_shaders_path(simd).filename());
         program != nullptr; program = program->next) {
        list.push_back(program);
    }
}

struct ShaderFolders {
    std::recursive_mutex mutex;
    std::vector<std::filesystem::path> paths{module_folder()};
};

ShaderFolders& shader_folders() {
    static ShaderFolders folders;
    return folders;
}

}  // namespace

ProgramList named_programs(const std::string& simd) {
    const std::scoped_lock lock(shader_folders().mutex);
    ProgramList list;
    for (const std::filesystem::path& folder : shader_folders().paths) {
        append_programs(folder, simd, list);
    }
    return list;
}

void load_shaders(const std::filesystem::path& folder) {
    const std::scoped_lock lock(shader_folders().mutex);
    const std::filesystem::path path = weakly_canonical(absolute(folder));
    if (std::ranges::count(shader_folders().paths, path) > 0) {
        return;
    }
    // Every build is tried now, so that a bad folder cannot break other shaders later.
    for (const std::string& simd : available_simd()) {
        ProgramList list = named_programs(simd);
        append_programs(path, simd, list);
        const auto name_of = [](const auto* program) { return std::string_view(program->name); };
        std::ranges::sort(list, {}, name_of);
        if (const auto twin = std::ranges::adjacent_find(list, {}, name_of); twin != list.end()) {
            throw Error(fmt::format("{}: there is already a shader named \"{}\"", folder.string(),
                                    name_of(*twin)));
        }
    }
    shader_folders().paths.push_back(path);
}

}  // namespace bitsal
