#include "modules/user_shaders.h"

#include <bitsal/error.h>
#include <bitsal/renderer.h>
#include <bitsal/shaders.h>

#include <future>
#include <map>
#include <mutex>

#include "io/files.h"
#include "modules/modules.h"
#include "modules/shader_cache.h"

namespace bitsal {
namespace {

namespace fs = std::filesystem;

const shading::Program* only_program(const fs::path& module, const fs::path& file) {
    const shading::Program* program = io::naming(file, [&] { return programs_in(module); });
    if (program == nullptr || program->next != nullptr) {
        throw Error(file.string() +
                    ": a shader needs exactly one `BITSAL_SHADER(\"name\");`, as the last line of "
                    "its namespace");
    }
    return program;
}

/// NAME.so, and each NAME-SIMD.so, stands for the whole family.
UserShader load_prebuilt(const fs::path& file, const std::string& simd) {
    std::string name = file.stem();
    for (const std::string suffix : {"-step", "-sse4", "-avx2", "-avx512", "-neon"}) {
        if (file.stem().string().ends_with(suffix)) {
            name.resize(name.size() - suffix.size());
        }
    }
    const fs::path module = file.parent_path() / (name + "-" + simd + ".so");
    return {only_program(module, file), {module}};
}

/// The forms of one source that this process has loaded.
class LoadedSource {
public:
    UserShader current(const fs::path& file, const std::string& simd) {
        const std::lock_guard lock(mutex_);
        if (!forms_.contains(simd) || forms_[simd].sources.have_changed()) {
            load(file, simd);
        }
        return {forms_[simd].program, forms_[simd].sources.paths};
    }

private:
    struct Form {
        const shading::Program* program = nullptr;
        SourceFiles sources;
    };

    /// With one lane a Float is a float, and `if (x > 0)` compiles; with many, other things do. A
    /// shader must be valid in both forms, so they are always compiled together.
    void load(const fs::path& file, const std::string& simd) {
        io::read_file(file);  // Its message for a missing file is clearer than the compiler's.
        const std::string wide = simd == "step" ? available_simd().back() : simd;
        auto wide_shader = std::async(wide == "step" ? std::launch::deferred : std::launch::async,
                                      [&] { return cached_shader(file, wide); });
        // The one-lane form's errors go first, because they name plain types.
        const CachedShader shaders[] = {cached_shader(file, "step"), wide_shader.get()};
        forms_.insert_or_assign("step",
                                Form{only_program(shaders[0].module, file), shaders[0].sources});
        forms_.insert_or_assign(wide,
                                Form{only_program(shaders[1].module, file), shaders[1].sources});
    }

    std::mutex mutex_;
    std::map<std::string, Form> forms_;
};

/// Each source has its own lock, so one shader's compile never holds up another shader.
LoadedSource& loaded_source(const fs::path& file) {
    static std::mutex mutex;
    static std::map<fs::path, LoadedSource> sources;
    const std::lock_guard lock(mutex);
    return sources[file];
}

}  // namespace

bool is_shader_file(const std::string& shader) {
    return io::lowercase(shader).ends_with(".cpp") || shader.ends_with(".so");
}

UserShader load_user_shader(const fs::path& file, const std::string& simd) {
    // Links in the folder are resolved, so that each way to spell a path finds the same module.
    std::error_code unresolved;
    const fs::path folder = fs::canonical(fs::absolute(file).parent_path(), unresolved);
    const fs::path path = unresolved ? fs::absolute(file) : folder / file.filename();
    return path.string().ends_with(".so") ? load_prebuilt(path, simd)
                                          : loaded_source(path).current(path, simd);
}

}  // namespace bitsal
