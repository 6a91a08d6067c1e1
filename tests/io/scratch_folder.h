// A folder that lasts for one test, and ways to look at what is loaded from it.
#pragma once

#include <bitsal/error.h>
#include <bitsal/image_file.h>

#include <cstdlib>
#include <filesystem>
#include <glm/geometric.hpp>
#include <string>

#include "catch.h"
#include "io/readers.h"

namespace bitsal::test {

class ScratchFolder {
public:
    ScratchFolder() {
        std::string pattern = std::filesystem::temp_directory_path() / "bitsal-io-XXXXXX";
        REQUIRE(::mkdtemp(pattern.data()) != nullptr);
        path = pattern;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path); }

    std::filesystem::path write(const std::string& name, std::string_view bytes) const {
        std::filesystem::create_directories((path / name).parent_path());
        write_file(path / name, bytes);
        return path / name;
    }

    Document load(const std::string& name, std::string_view bytes) const {
        return io::read_model(write(name, bytes), {});
    }

    std::filesystem::path path;
};

inline Document load_bytes(const std::string& name, std::string_view bytes) {
    return ScratchFolder().load(name, bytes);
}

inline const Mesh& first_mesh(const Document& document) {
    return *document.scene.node(0).parts.at(0).mesh;
}

inline const Material& first_material(const Document& document) {
    return *document.scene.node(0).parts.at(0).material;
}

/// The position at each corner of each primitive.
inline std::vector<glm::vec3> corner_positions(const Mesh& mesh) {
    std::vector<glm::vec3> corners;
    for (const std::uint32_t index : mesh.indices) {
        corners.push_back(mesh.positions.at(index));
    }
    return mesh.indices.empty() ? mesh.positions : corners;
}

inline bool is_near(const glm::vec3& a, const glm::vec3& b) { return glm::distance(a, b) < 1e-3f; }

inline void check_mentions(const std::string& message, const std::string& words) {
    INFO("'" << message << "' should mention '" << words << "'");
    CHECK(message.find(words) != std::string::npos);
}

/// The message of the `Error` that `work` throws.
template <class Work>
std::string failure_of(Work work) try {
    work();
    return "no failure";
} catch (const Error& error) {
    return error.what();
}

inline void check_refused(const std::string& name, std::string_view bytes,
                          const std::string& cause) {
    const std::string message = failure_of([&] { load_bytes(name, bytes); });
    check_mentions(message, name + ": ");
    check_mentions(message, cause);
}

/// The values as this little-endian machine holds them, one after another.
template <class... Values>
std::string bytes_of(Values... values) {
    return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

inline std::string octets(std::initializer_list<int> values) {
    return {values.begin(), values.end()};
}

}  // namespace bitsal::test
