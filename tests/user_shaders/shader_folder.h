#pragma once

#include <bitsal/shaders.h>

#include <cstdlib>

#include "frame/test_scene.h"
#include "io/scratch_folder.h"

namespace bitsal::test {

/// A place for shader sources, with a cache of its own.
struct ShaderFolder : ScratchFolder {
    ShaderFolder() { ::setenv("XDG_CACHE_HOME", path.c_str(), 1); }

    /// `body` starts on line 3.
    std::string write_shader(const std::string& name, const std::string& body) const {
        return write(name, "#include <bitsal/shader.h>\nnamespace bitsal::shading::mine {\n" +
                               body + "\nBITSAL_SHADER(\"mine\");\n}\n");
    }
};

/// For `write_shader`, in two lines. `statements` are on line 4, and can read `in`.
inline std::string fragment_shader(const std::string& statements) {
    return "struct Params : Parameters {};\n"
           "Vec3 fragment(const Params&, const Surface& in, const Lighting&) { " +
           statements + " }";
}

}  // namespace bitsal::test
