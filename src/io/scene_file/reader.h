// A scene file is read in two steps. The first checks every key and makes a `Blueprint` of each
// node, which knows how much it would grow into. The second, if that is within the limits, builds.
#pragma once

#include <bitsal/load.h>
#include <bitsal/ramp.h>
#include <bitsal/shaders.h>

#include <map>
#include <set>

#include "io/scene_file/table.h"

namespace bitsal::io::scene_file {

inline constexpr Range seed_range{0, std::numeric_limits<std::uint32_t>::max()};

/// Counts are doubles, so that copies of copies cannot overflow them.
struct Tally {
    double nodes = 0;
    double primitives = 0;
    double keyframes = 0;
    std::size_t depth = 0;
    bool still = true;  ///< Whether it is only unmoving meshes, whose copies can be instances.

    void add(const Tally& other);
    /// Fails at `where` if a limit is passed.
    void check(const Value& where) const;
};

/// A mesh that is not made until the whole scene is known to be within the limits.
struct Recipe {
    double vertices = 0;  ///< About, as is the next.
    double primitives = 0;
    std::function<Mesh()> make;
};

struct PlannedMesh {
    std::shared_ptr<Mesh> mesh;  ///< Empty until `make_meshes`.
    Recipe recipe;
    const Value* origin = nullptr;
};

struct Copies {
    double count = 0;
    std::function<std::vector<glm::dmat4>()> place;
};

/// A model file, less its cameras, with only the animation that plays.
using Model = std::shared_ptr<const Scene>;

struct Blueprint;
using Blueprints = std::vector<std::shared_ptr<const Blueprint>>;

struct Blueprint {
    Node node;
    std::string key;
    std::string light_key;
    std::optional<Track> track;
    Model model;
    std::shared_ptr<const Blueprint> group;  ///< Only its children and its tally count.
    Blueprints children;
    std::optional<Copies> copies;  ///< Of all that the node holds.
    bool instanced = false;  ///< Whether its copies are instances, or else nodes of their own.
    Tally tally;
};

/// The definitions under one of `[textures]`, `[materials]` and `[groups]`.
template <class T>
struct Named {
    std::map<std::string_view, T> by_name;
    std::set<std::string_view> used;

    T& find(const Value& reference, std::string_view what) {
        const auto found = by_name.find(reference.text());
        if (found == by_name.end()) {
            fail_unknown(reference, what, reference.text(), names());
        }
        used.insert(found->first);
        return found->second;
    }

    std::vector<std::string_view> names() const {
        std::vector<std::string_view> all;
        for (const auto& entry : by_name) {
            all.push_back(entry.first);
        }
        return all;
    }
};

/// The shaders whose parameters a `parameters` table may name.
struct ShaderSet {
    std::set<std::string> names;
    int layer = std::numeric_limits<int>::min();  ///< Where the latest of them was chosen.

    void add(const Material& material);
};

enum class ShaderRole : std::uint8_t { surface, deformer, screen };

struct Group {
    const Value* definition = nullptr;
    std::shared_ptr<const Blueprint> blueprint;
    bool being_read = false;
};

/// What the parts of one load share.
struct Reader {
    LoadOptions options;
    int first_layer = 0;  ///< That of the file which all the others extend.
    Document document;
    Named<Texture> textures;
    Named<std::shared_ptr<const Material>> materials;
    Named<Group> groups;
    std::map<std::string, PlannedMesh> meshes;
    std::map<std::filesystem::path, Scene> models;
    std::map<std::string, NodeId> model_lights;  ///< Those of the model that is extended, by key.
    std::map<std::pair<const Source*, std::string>, std::shared_ptr<const TextureSource>> pictures;
    std::map<std::string, ShaderInfo> shaders;
    int last_shader_layer = std::numeric_limits<int>::min();  ///< Where one was last chosen.
    std::size_t nesting = 0;
    double vertices = 0;
    double texels = 0;
    double model_nodes = 0;
    double keyframes = 0;

    /// Where to look for the file that `value` names, and the name to look for.
    std::pair<FileFinder, std::string> search_for(const Value& value) const;
    /// Finds it, and notes that the document depends on it.
    std::filesystem::path find_file(const Value& value);
    const ShaderInfo& shader(const std::string& name);
};

/// Adds `amount` to `spent`, and fails at `where` past the limit.
void spend(double& spent, double amount, std::size_t limit, std::string_view what,
           const Value& where);

// settings.cpp
/// The sections of `settings_fields`, then the flags.
void read_settings(Reader& reader, Table& root);
/// Once the scene is built: screen passes, and the settings that name parts of the scene.
void finish_settings(Reader& reader, const Value& root);

// textures.cpp
Ramp read_ramp(Table& table, Ramp ramp);
/// A name under `[textures]`, the path of a picture, or a table.
Texture read_texture(Reader& reader, const Value& value);

// shaders.cpp
std::string read_shader(Reader& reader, const Value& value, ShaderRole role);
void read_parameters(Reader& reader, const Value* table, const ShaderSet& shaders,
                     ParameterValues& values);

// materials.cpp
/// `material` with the table's keys applied. `key` is the table's own, for the document.
std::shared_ptr<const Material> read_material(Reader& reader, const Value& value,
                                              const std::string& key,
                                              Material material = Material());
/// Applies `edits` to the model's materials of the same names, and returns all of those names.
std::set<std::string> edit_materials(Reader& reader, Scene& model, const Value* edits,
                                     const std::string& key);

// shapes.cpp
Topology read_topology(Table& table);
Recipe read_shape(Table& node);

// geometry.cpp
/// The node's `shape` or `mesh`, if any. Copies that merge into it leave the blueprint.
std::shared_ptr<const Mesh> read_geometry(Reader& reader, Table& node, Blueprint& blueprint);
void make_meshes(Reader& reader);

// placement.cpp
/// Sets the blueprint's transform and track. What is `aimed` faces the origin by default.
void read_placement(Reader& reader, Table& node, bool aimed, Blueprint& blueprint);
std::optional<Copies> read_copies(Table& node);

// models.cpp
Model read_model_node(Reader& reader, Table& node, const std::string& key,
                      const std::shared_ptr<const Material>& material);
Tally tally_of(const Scene& scene);
void add_model(Scene& scene, const Scene& model, NodeId parent, std::vector<Track>& tracks);

// nodes.cpp
/// `[nodes]`, `[lights]` and `[cameras]`, with `[groups]`.
Blueprints read_nodes(Reader& reader, const Value& root);

// build.cpp
void build_scene(Document& document, const Blueprints& roots);

}  // namespace bitsal::io::scene_file
