#include "io/readers.h"

#include <bitsal/error.h>

#include <map>

#include "io/files.h"

namespace bitsal::io {

Document read_model(const std::filesystem::path& path, const LoadOptions& options) {
    using Reader = Document (*)(const std::filesystem::path&, const LoadOptions&);
    static const std::map<std::string, Reader> readers{
        {".gltf", read_gltf}, {".glb", read_gltf}, {".obj", read_obj},
        {".ply", read_ply},   {".stl", read_stl},
    };
    const auto reader = readers.find(lowercase(path.extension().string()));
    if (reader == readers.end()) {
        throw Error(path.string() +
                    ": unknown kind of file; a model ends in .gltf, .glb, .obj, .ply or .stl, and "
                    "a scene in .toml");
    }
    naming(path, [&] {
        constexpr std::string_view pointer = "version https://git-lfs.github.com/spec/";
        if (FileStream(path).peek(pointer.size()) == pointer) {
            throw Error("this is a Git LFS pointer, not the model; fetch it with 'git lfs pull'");
        }
    });
    return reader->second(path, options);
}

}  // namespace bitsal::io
