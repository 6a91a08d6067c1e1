// Turns the MTL files that an OBJ names into materials.
#pragma once

#include <set>

#include "io/mtl.h"
#include "io/mtl_maps.h"

namespace bitsal::io {

/// What is missing or not drawn is recorded in the document; nothing here throws `Error`.
class MaterialLibrary {
public:
    MaterialLibrary(const std::filesystem::path& model, const LoadOptions& options,
                    Document& document);

    /// Takes the rest of an `mtllib` line: one name, which may hold blanks, or several.
    void read(const std::string& names);

    /// Null if no library defines it.
    std::shared_ptr<const Material> material(const std::string& name);

private:
    struct Definition {
        MtlMaterial statements;
        std::shared_ptr<const FileFinder> finder;  ///< For the names in its library.

        float number(const char* keyword, float fallback) const;
        glm::vec3 color(const char* keyword, float fallback) const;
    };

    struct Map {
        Texture texture;
        ScalarMap values;
        float bump_strength = 1;

        explicit operator bool() const { return texture.source != nullptr; }
    };

    void report_undefined(const std::string& name);
    void read_file(const std::filesystem::path& path);
    Map map(const Definition& definition, const char* keyword);
    SharedSource merged(const SharedSource& base, int channel, const ScalarMap& values);
    void set_opacity(const Definition& definition, Material& material);
    static void set_lighting(const Definition& definition, Material& material);
    void set_maps(const Definition& definition, Material& material);
    void warn_of_unused(const Definition& definition);
    void warn_once(const std::string& topic, const std::string& text);

    std::filesystem::path model_;
    Document& document_;
    FileFinder finder_;
    bool lacks_a_library_ = false;
    std::filesystem::path empty_library_;
    std::set<std::string> lines_read_;
    std::set<std::filesystem::path> files_read_;
    std::set<std::string> topics_warned_;
    std::map<std::string, Definition> definitions_;
    /// By lowercase name without comment or quotes, for a name that matches no other way.
    std::map<std::string, const Definition*> loose_names_;

    // Materials share their pictures, so that each is decoded and held once.
    std::map<std::pair<const FileFinder*, std::string>, SharedSource> sources_;
    std::map<std::tuple<SharedSource, int, ScalarMap>, SharedSource> merged_;
    std::map<ScalarMap, SharedSource> normal_maps_;
    std::map<ScalarMap, AlphaMode> alpha_modes_;
};

}  // namespace bitsal::io
