#include "modules/shader_compiler.h"

#include <bitsal/error.h>
#include <fmt/core.h>

#include <cstdlib>
#include <set>

#include "io/files.h"
#include "modules/modules.h"
#include "modules/shader_errors.h"
#include "support/process.h"

namespace bitsal {
namespace {

namespace fs = std::filesystem;

fs::path flags_file(const std::string& simd) {
    return module_folder() / ("flags-" + simd + ".txt");
}
fs::path prelude_file(const std::string& simd) {
    return module_folder() / ("prelude-" + simd + ".h");
}
fs::path archive_file(const std::string& simd) {
    return module_folder() / ("libbitsal-shading-" + simd + ".a");
}

ProcessResult run_compiler(const std::vector<std::string>& arguments) try {
    return run_process(arguments);
} catch (const std::system_error& error) {
    throw Error(
        fmt::format("cannot run the C++ compiler {}: {}; install it, or name another in BITSAL_CXX",
                    arguments.front(), error.code().message()));
}

/// The files after the colon of a rule that the compiler wrote for make.
std::vector<fs::path> prerequisites(std::string_view rule) {
    std::vector<std::string> words(1);
    for (std::size_t at = rule.find(':') + 1; at < rule.size(); ++at) {
        const std::string_view pair = rule.substr(at, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$") {
            words.back() += rule[++at];
        } else if (pair == "\\\n" || rule[at] == ' ' || rule[at] == '\n') {
            words.emplace_back();
        } else {
            words.back() += rule[at];
        }
    }
    std::erase(words, "");
    return {words.begin(), words.end()};
}

}  // namespace

ShaderCompiler::ShaderCompiler(std::string simd)
    : simd_(std::move(simd)),
      program_(io::read_file(module_folder() / "compiler.txt")),
      headers_(weakly_canonical(module_folder() / "include")) {
    if (const char* chosen = std::getenv("BITSAL_CXX"); chosen != nullptr && *chosen != '\0') {
        program_ = chosen;
    }
    if (!exists(headers_ / "bitsal/shader.h")) {
        throw Error(fmt::format("cannot compile shaders: bitsal's headers are not in {}",
                                headers_.string()));
    }

    std::set<fs::path> inputs{flags_file(simd_), prelude_file(simd_), archive_file(simd_)};
    for (const auto& entry : fs::recursive_directory_iterator(headers_ / "bitsal")) {
        if (entry.path().extension() == ".h" && entry.is_regular_file()) {
            inputs.insert(entry.path());
        }
    }
    // A debugger finds the headers by the path that they were compiled under.
    identity_ = program_ + run_compiler({program_, "--version"}).output + headers_.string();
    for (const fs::path& input : inputs) {
        identity_ += io::read_file(input);
    }
}

std::vector<fs::path> ShaderCompiler::compile(const fs::path& source,
                                              const fs::path& module) const {
    const std::string rule = module.string() + ".d";
    // clang-format off
    const ProcessResult result = run_compiler({
        program_, "@" + flags_file(simd_).string(),
        "-I", headers_, "-include", prelude_file(simd_),
        "-MMD", "-MT", "module", "-MF", rule,
        "-x", "c++", source, "-x", "none",
        "-shared", "-Wl,-Bsymbolic,--undefined=bitsal_programs", archive_file(simd_), "-o", module});
    // clang-format on
    if (!result.succeeded) {
        throw Error(brief_errors(result.output, source, simd_ != "step"));
    }
    std::vector<fs::path> included = prerequisites(io::read_file(rule));
    std::erase_if(included, [&](const fs::path& file) {
        return file == source || file.parent_path() == module_folder() ||
               file.string().starts_with((headers_ / "bitsal/").string());
    });
    return included;
}

}  // namespace bitsal
