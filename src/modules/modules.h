// Finding and loading the builds of the pipeline, which sit in a folder beside the library.
#pragma once

#include <filesystem>
#include <string>

#include "pipeline/pipeline.h"

namespace bitsal {

std::filesystem::path module_folder();

/// A loaded module stays for the life of the process. Throws `Error`.
void* module_symbol(const std::filesystem::path& module, const char* name);

/// `simd` is one of `available_simd()`.
std::filesystem::path module_path(const std::string& simd);
std::filesystem::path built_in_shaders_path(const std::string& simd);
std::unique_ptr<pipeline::Pipeline> make_pipeline(const std::string& simd, int workers);

/// The head of the list of shaders in a module.
const shading::Program* programs_in(const std::filesystem::path& module);

}  // namespace bitsal
