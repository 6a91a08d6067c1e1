// Wavefront OBJ. Each object or group becomes a node, with a part for each run of one material.
#include <bitsal/limits.h>
#include <fmt/core.h>

#include <charconv>
#include <map>
#include <set>

#include "io/geometry.h"
#include "io/material_library.h"
#include "io/readers.h"
#include "io/text_reader.h"

namespace bitsal::io {
namespace {

/// Checks a face's indices into one list. A face may come before its vertices, so the verdict on
/// the highest index waits for the end of the file.
class ObjIndices {
public:
    explicit ObjIndices(const char* noun) : noun_(noun) {}

    /// The file counts from 1, or back from the `count` entries so far.
    std::uint32_t resolve(std::int64_t index, std::size_t count, const TextReader& in) {
        if (index > highest_) {
            highest_ = index;
            highest_line_ = in.line();
        }
        if (index > 0) {
            return index - 1;
        }
        if (index == 0 || static_cast<std::size_t>(-index) > count) {
            in.fail(complaint(index, count));
        }
        return count + index;
    }

    void check(std::size_t count) const {
        if (static_cast<std::size_t>(highest_) > count) {
            TextReader::fail_at(highest_line_, complaint(highest_, count));
        }
    }

    bool is_used() const { return highest_ > 0; }

private:
    std::string complaint(std::int64_t index, std::size_t count) const {
        return fmt::format("there is no {} {}: the file has {}, counted from 1", noun_, index,
                           count);
    }

    const char* noun_;
    std::int64_t highest_ = 0;
    std::size_t highest_line_ = 0;
};

/// Numbers names from 1, in the order of their first use.
class NameNumbers {
public:
    std::uint32_t operator[](const std::string& name) {
        return numbers_.try_emplace(name, numbers_.size() + 1).first->second;
    }

    const std::map<std::string, std::uint32_t>& all() const { return numbers_; }

private:
    std::map<std::string, std::uint32_t> numbers_;
};

/// Whether a keyword has run into its numbers, as in "v,1,2,3".
bool lacks_blanks(std::string_view keyword) {
    const std::size_t letters = keyword.find_first_not_of("fvtn");
    return (keyword[0] == 'v' || keyword[0] == 'f') && letters <= 2 &&
           (keyword[letters] < 'a' || keyword[letters] > 'z');
}

class ObjReader {
public:
    ObjReader(FileStream& file, const std::filesystem::path& path, const LoadOptions& options,
              Document& document)
        : in_(file), path_(path), document_(document), library_(path, options, document) {}

    Geometry read() {
        while (in_.next_line()) {
            read_statement(in_.word());
        }
        positions_.check(geometry_.positions.size());
        check_attribute(uvs_, geometry_.uvs.size(), &Corners::uvs);
        check_attribute(normals_, geometry_.normals.size(), &Corners::normals);
        if (!has_elements_) {
            add_point_cloud();
        }
        if (!geometry_.colors.empty()) {
            geometry_.colors.resize(geometry_.positions.size(), no_color);
            scale_byte_colors(geometry_.colors);
        }
        assign_materials();
        return std::move(geometry_);
    }

private:
    void read_statement(std::string_view keyword) {
        if (is_word(keyword, "f") || is_word(keyword, "fo")) {
            read_element(Topology::triangles, 3);
        } else if (is_word(keyword, "v")) {
            read_vertex();
        } else if (is_word(keyword, "vt")) {
            const double u = in_.number();
            geometry_.uvs.emplace_back(u, in_.has_word() ? in_.number() : 0);
        } else if (is_word(keyword, "vn")) {
            geometry_.normals.emplace_back(in_.vector());
        } else if (is_word(keyword, "l")) {
            read_element(Topology::lines, 2);
        } else if (is_word(keyword, "p")) {
            read_element(Topology::points, 1);
        } else if (keyword.empty()) {
            read_comment();
        } else {
            read_state(lowercase(keyword));
        }
    }

    void read_state(const std::string& keyword) {
        static const std::set<std::string> without_effect{
            "vp",     "vw",   "t",    "mg",    "lod",   "bevel", "c_interp",   "d_interp",
            "deg",    "end",  "parm", "trim",  "hole",  "scrv",  "sp",         "con",
            "cstype", "bmat", "step", "curv2", "ctech", "stech", "shadow_obj", "trace_obj"};
        if (keyword == "o") {
            object_name_ = bare_name(in_.rest_of_line());
            object_ = objects_[object_name_];
            begin_group("");
        } else if (keyword == "g") {
            begin_group(bare_name(in_.rest_of_line()));
        } else if (keyword == "usemtl") {
            material_ = materials_[in_.rest_of_line()];
            batch_ = nullptr;
        } else if (keyword == "s") {
            const std::string name = lowercase(in_.word());
            const bool is_off = name.empty() || name == "off" || name == "0";
            smoothing_group_ = is_off ? 0 : smoothing_groups_[name];
        } else if (keyword == "mtllib") {
            library_.read(in_.rest_of_line());
        } else if (keyword == "curv" || keyword == "surf") {
            has_elements_ = true;
            warn("free-form curves and surfaces are not drawn; export them as polygons");
        } else if (lacks_blanks(keyword)) {
            // Skipping a vertex would renumber all that follow.
            in_.fail("expected spaces between the words of " + in_quotes(keyword));
        } else if (!without_effect.contains(keyword)) {
            warn("lines that begin with " + in_quotes(keyword) + " are not understood");
        }
    }

    /// Maya puts what has no group into one named "default".
    void begin_group(const std::string& name) {
        group_name_ = name == "default" && !object_name_.empty() ? "" : name;
        group_ = group_name_.empty() ? 0 : groups_[group_name_];
        batch_ = nullptr;
    }

    /// A fourth number alone is a weight, which only curves use.
    void read_vertex() {
        geometry_.positions.push_back(in_.position());
        glm::vec4 color(1);
        int count = 0;
        for (; count < 4 && in_.has_word(); ++count) {
            color[count] = in_.number();
        }
        if (count >= 3) {
            geometry_.colors.resize(geometry_.positions.size() - 1, no_color);
            geometry_.colors.emplace_back(glm::vec3(color), 1);
        }
    }

    /// ZBrush keeps vertex colors in comments, as hexadecimal mask, red, green and blue.
    void read_comment() {
        if (in_.take('#') && in_.take('M') && in_.peek() == 'R' && in_.word() == "RGB") {
            for (std::string_view hex = in_.word(); hex.size() >= 8; hex.remove_prefix(8)) {
                std::uint32_t bits = 0;
                std::from_chars(hex.data(), hex.data() + 8, bits, 16);
                geometry_.colors.push_back(
                    glm::vec4(bits >> 16 & 255, bits >> 8 & 255, bits & 255, 255) / 255.0f);
            }
        }
        in_.skip_comment();
    }

    void read_element(Topology topology, std::uint32_t least_corners) {
        has_elements_ = true;
        Batch& batch = batch_for(topology);
        face_.clear();
        while (in_.has_word()) {
            face_.push_back(read_corner());
        }
        if (face_.size() < least_corners) {
            warn("faces and lines with too few corners are left out");
            return;
        }
        for (const Corner& corner : face_) {
            batch.corners.add(corner);
        }
        batch.add_face({static_cast<std::uint32_t>(face_.size()), smoothing_group_});
    }

    /// `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    Corner read_corner() {
        Corner corner{positions_.resolve(in_.digits(), geometry_.positions.size(), in_)};
        if (in_.take('/')) {
            corner.uv = read_optional_index(uvs_, geometry_.uvs.size());
            if (in_.take('/')) {
                corner.normal = read_optional_index(normals_, geometry_.normals.size());
            }
        }
        if (!in_.at_word_end() && in_.peek() != '#') {
            in_.fail_expecting("a corner such as 1, 1/2, 1//3 or 1/2/3");
        }
        return corner;
    }

    /// Some exporters write 0 for none.
    std::uint32_t read_optional_index(ObjIndices& indices, std::size_t count) {
        const std::int64_t index = in_.peek() == '/' || in_.at_word_end() ? 0 : in_.digits();
        return index == 0 ? no_index : indices.resolve(index, count, in_);
    }

    /// Some exporters index a list that they leave out altogether.
    void check_attribute(const ObjIndices& indices, std::size_t count,
                         std::vector<std::uint32_t> Corners::*attribute) {
        if (count > 0 || !indices.is_used()) {
            indices.check(count);
            return;
        }
        warn("faces name texture coordinates or normals that the file lacks");
        for (Batch& batch : geometry_.batches) {
            (batch.corners.*attribute).clear();
        }
    }

    Batch& batch_for(Topology topology) {
        if (!batch_ || batch_->topology != topology) {
            batch_ = &geometry_.batches[find_batch(topology)];
        }
        return *batch_;
    }

    /// A new batch for each run keeps the triangles in the file's order. A file that changes
    /// material at every face would have a mesh a face, so after many runs batches are reused.
    std::size_t find_batch(Topology topology) {
        constexpr std::size_t most_repeats = 4096;
        const std::size_t node = find_node();
        const auto [found, is_first] = batches_.try_emplace({node, topology, material_});
        if (is_first || (found->second != latest_batches_[node] && repeats_++ < most_repeats)) {
            found->second = latest_batches_[node] = geometry_.batches.size();
            geometry_.batches.push_back({.node = node, .topology = topology});
            batch_materials_.push_back(material_);
        }
        return found->second;
    }

    std::size_t find_node() {
        const auto [found, is_new] = nodes_.try_emplace({object_, group_}, nodes_.size());
        if (is_new) {
            check_limit(nodes_.size(), limits::nodes, "objects and groups");
            const std::string& name = group_name_.empty() ? object_name_ : group_name_;
            geometry_.node_names.push_back(name.empty() ? path_.stem().string() : name);
            latest_batches_.push_back(0);
        }
        return found->second;
    }

    void add_point_cloud() {
        Batch& points = batch_for(Topology::points);
        const bool has_normals = geometry_.normals.size() == geometry_.positions.size();
        for (std::uint32_t i = 0; i < geometry_.positions.size(); ++i) {
            points.corners.add({i, no_index, has_normals ? i : no_index});
        }
    }

    /// A library may be named after its materials are used, so this waits for the end.
    void assign_materials() {
        const std::set<std::uint32_t> used(batch_materials_.begin(), batch_materials_.end());
        std::vector<std::shared_ptr<const Material>> by_number(materials_.all().size() + 1);
        for (const auto& [name, number] : materials_.all()) {
            by_number[number] = used.contains(number) ? library_.material(name) : nullptr;
        }
        for (std::size_t i = 0; i < batch_materials_.size(); ++i) {
            geometry_.batches[i].material = by_number[batch_materials_[i]];
        }
    }

    void warn(const std::string& text) {
        constexpr std::size_t most_warnings = 10;
        if (warned_.size() < most_warnings && warned_.insert(text).second) {
            document_.warnings.push_back(
                fmt::format("{}: line {}: {}", path_.string(), in_.line(), text));
        }
    }

    TextReader in_;
    const std::filesystem::path& path_;
    Document& document_;
    MaterialLibrary library_;
    Geometry geometry_;
    ObjIndices positions_{"vertex"};
    ObjIndices uvs_{"texture coordinate"};
    ObjIndices normals_{"normal"};
    bool has_elements_ = false;

    std::vector<Corner> face_;
    std::set<std::string> warned_;

    NameNumbers objects_, groups_, materials_, smoothing_groups_;
    // What the next face belongs to; 0 is none.
    std::uint32_t object_ = 0, group_ = 0, material_ = 0, smoothing_group_ = 0;
    std::string object_name_, group_name_;
    Batch* batch_ = nullptr;

    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> nodes_;
    std::map<std::tuple<std::size_t, Topology, std::uint32_t>, std::size_t> batches_;
    std::vector<std::size_t> latest_batches_;     ///< One a node.
    std::vector<std::uint32_t> batch_materials_;  ///< One a batch.
    std::size_t repeats_ = 0;
};

}  // namespace

Document read_obj(const std::filesystem::path& path, const LoadOptions& options) {
    Document document{.files = {path}};
    document.scene = naming(path, [&] {
        FileStream file(path);
        return build_scene(ObjReader(file, path, options, document).read());
    });
    return document;
}

}  // namespace bitsal::io
