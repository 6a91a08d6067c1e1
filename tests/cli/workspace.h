// Runs the program as people do: from a shell, in a folder of its own.
#pragma once

#include <bitsal/image.h>

#include <cstring>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace bitsal::test {

/// Looks down -Z from z = 4 with no lighting. A unit at z = 0 is 8 pixels, and the origin at 32,32.
inline const std::string front_view =
    " --size 64x64 --eye 0,0,4 --target 0,0,0 --fov 90 --shader unlit --tonemap none --msaa 1"
    " --shadows 0 --background 0,0,0";

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
    long peak_kilobytes = 0;
};

/// It starts with quads.gltf: the 2 x 2 squares "wall", white and at the origin, and "slider",
/// linear (0.5, 0.2, 0) and at (1, 0, 1). The animation "slide" takes that to x = -3 in 2 seconds.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    /// Runs a bash script with `bitsal` on its path, and no display.
    Outcome shell(const std::string& script) const;
    /// Requires status 0, and returns standard output.
    std::string succeed(const std::string& script) const;
    /// Requires status 2, one line that has all of `mentions`, and no file made or changed.
    void refuse(const std::string& script, const std::vector<std::string>& mentions) const;

    std::filesystem::path path(const std::string& name) const { return folder_ / "work" / name; }
    void write(const std::string& name, const std::string& bytes) const;
    std::string read(const std::string& name) const;
    Image picture(const std::string& name) const;
    /// The bytes of every file under a folder, by relative name.
    std::map<std::string, std::string> files(const std::string& folder) const;

    /// The values in a .npy file, whose header must give this shape.
    template <class T>
    std::vector<T> array(const std::string& name, const std::string& shape) const {
        const std::string bytes = array_bytes(name, shape);
        std::vector<T> values(bytes.size() / sizeof(T));
        std::memcpy(values.data(), bytes.data(), bytes.size());
        return values;
    }

private:
    std::string array_bytes(const std::string& name, const std::string& shape) const;

    std::filesystem::path folder_;
};

/// R, G, B and A.
std::vector<int> pixel_at(const Image& image, int x, int y);

}  // namespace bitsal::test
