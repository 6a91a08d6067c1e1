// Builds a glTF file by hand, in a folder of its own.
#pragma once

#include <bitsal/load.h>

#include <cstdint>
#include <cstring>
#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "catch.h"

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

class GltfFile {
public:
    /// One node with one triangle, whose positions are accessor 0 in view 0.
    GltfFile();
    GltfFile(const GltfFile&) = delete;
    GltfFile& operator=(const GltfFile&) = delete;
    ~GltfFile();

    /// `place` is a JSON pointer; one without a leading slash starts at the first primitive.
    GltfFile& set(const std::string& place, const std::string& json);
    GltfFile& set(const std::string& place, std::size_t number);

    /// Each of these returns the index of what it adds.
    std::size_t add(const std::string& array, const std::string& json);
    std::size_t view(const std::string& bytes);
    std::size_t accessor(const std::string& type, int component, const std::string& bytes,
                         bool normalized = false);
    std::size_t floats(const std::string& type, const std::vector<float>& numbers);

    std::string text() const;  ///< The JSON, whose buffer is "data.bin".
    std::string glb() const;
    const std::string& binary() const { return binary_; }
    /// The JSON pointer of every number, string and flag.
    std::vector<std::string> places() const;

    std::filesystem::path write(const std::string& name, const std::string& bytes) const;
    /// Saves "model.gltf" and "data.bin", and reads them.
    bitsal::Document load(const bitsal::LoadOptions& options = {}) const;
    bitsal::Mesh mesh() const;
    bitsal::Material material() const;
    /// The message of the `Error` that `load` throws.
    std::string refusal() const;

private:
    std::unique_ptr<nlohmann::json> json_;
    std::string binary_;
    std::filesystem::path folder_;
};

std::string refusal_of(const std::filesystem::path& path, const bitsal::LoadOptions& options = {});

/// For `CHECK_THAT`.
inline auto says(const std::string& part) {
    return Catch::Matchers::Predicate<std::string>(
        [part](const std::string& text) { return text.find(part) != std::string::npos; },
        "says " + part);
}

void check_near(const glm::dvec3& got, const glm::dvec3& expected, double tolerance = 1e-6);
