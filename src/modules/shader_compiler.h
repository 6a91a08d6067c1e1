// Compiles a user's shader just as the built-in ones were, from what cmake/UserShaders.cmake
// leaves beside the modules.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bitsal {

class ShaderCompiler {
public:
    /// Throws `Error` if the compiler cannot be run.
    explicit ShaderCompiler(std::string simd);

    /// All that a module depends on besides the user's files: compiler, flags, headers, archive.
    const std::string& identity() const { return identity_; }

    /// Returns the user's files that `source` includes. Throws `Error` with the first mistakes.
    std::vector<std::filesystem::path> compile(const std::filesystem::path& source,
                                               const std::filesystem::path& module) const;

private:
    std::string simd_;
    std::string program_;
    std::filesystem::path headers_;
    std::string identity_;
};

}  // namespace bitsal
