#include "modules/modules.h"

#include <bitsal/error.h>
#include <bitsal/renderer.h>
#include <dlfcn.h>
#include <fmt/format.h>

namespace bitsal {
namespace {

std::vector<std::string> simd_of_this_cpu() {
    std::vector<std::string> names{"step"};
#ifdef __aarch64__
    names.emplace_back("neon");
#else
    // NOLINTBEGIN(readability-implicit-bool-conversion): gcc returns int, and clang bool.
    if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt")) {
        names.emplace_back("sse4");
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("fma")) {
        names.emplace_back("avx2");
    }
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl")) {
        names.emplace_back("avx512");
    }
    // NOLINTEND(readability-implicit-bool-conversion)
#endif
    return names;
}

}  // namespace

std::filesystem::path module_folder() {
    static const std::filesystem::path folder = [] {
        Dl_info library{};
        dladdr(reinterpret_cast<void*>(&simd_of_this_cpu), &library);
        return std::filesystem::canonical(library.dli_fname).parent_path() / "bitsal";
    }();
    return folder;
}

std::filesystem::path module_path(const std::string& simd) {
    return module_folder() / fmt::format("bitsal-{}.so", simd);
}

std::filesystem::path built_in_shaders_path(const std::string& simd) {
    return module_folder() / fmt::format("shaders-{}.so", simd);
}

std::vector<std::string> available_simd() {
    std::vector<std::string> names = simd_of_this_cpu();
    std::erase_if(
        names, [](const std::string& name) { return !std::filesystem::exists(module_path(name)); });
    if (names.empty()) {
        throw Error(
            fmt::format("{} has no build of the pipeline for this CPU", module_folder().string()));
    }
    return names;
}

void* module_symbol(const std::filesystem::path& module, const char* name) {
    void* handle = dlopen(module.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* symbol = handle == nullptr ? nullptr : dlsym(handle, name);
    if (symbol == nullptr) {
        throw Error(fmt::format("cannot load {}", dlerror()));
    }
    return symbol;
}

std::unique_ptr<pipeline::Pipeline> make_pipeline(const std::string& simd, int workers) {
    const auto entry = reinterpret_cast<const pipeline::Module* (*)()>(
        module_symbol(module_path(simd), "bitsal_module"));
    return entry()->make_pipeline(workers);
}

const shading::Program* programs_in(const std::filesystem::path& module) {
    return reinterpret_cast<const shading::Program* (*)()>(
        module_symbol(module, "bitsal_programs"))();
}

}  // namespace bitsal
