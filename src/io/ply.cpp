// What the tables of a PLY file mean: vertices, faces, triangle strips and edges.
#include "io/geometry.h"
#include "io/image_decode.h"
#include "io/ply_rows.h"
#include "io/readers.h"

namespace bitsal::io {
namespace {

/// A table's color columns, if it has them.
class PlyColors {
public:
    explicit PlyColors(const PlyTable& table) {
        const std::array<std::string, 4> names{"red", "green", "blue", "alpha"};
        for (int c = 0; c < 4; ++c) {
            columns_[c] = table.find({names[c], "diffuse_" + names[c], names[c].substr(0, 1)});
        }
    }

    bool exist() const {
        return columns_[0] != nullptr && columns_[1] != nullptr && columns_[2] != nullptr;
    }

    glm::vec4 value() const {
        glm::vec4 color(1);
        for (int c = 0; c < 4; ++c) {
            if (columns_[c]) {
                color[c] = columns_[c]->value / full_scale(columns_[c]->property.type);
            }
        }
        return color;
    }

private:
    static double full_scale(PlyType type) {
        if (type == PlyType::f32 || type == PlyType::f64) {
            return 1;
        }
        return type == PlyType::u16 ? 65535 : 255;
    }

    std::array<const PlyTable::Column*, 4> columns_{};
};

class PlyReader {
public:
    PlyReader(FileStream& file, const std::filesystem::path& path, Document& document)
        : path_(path),
          document_(document),
          text_(file),
          header_(read_ply_header(text_)),
          values_(file, text_, header_.byte_order),
          surfaces_(std::max<std::size_t>(header_.textures.size(), 1)),
          face_colors_(surfaces_.size()) {}

    Geometry read(const LoadOptions& options) {
        const auto vertices = std::ranges::find(header_.elements, "vertex", &PlyElement::name);
        if (vertices == header_.elements.end()) {
            throw Error("nothing to draw: the header has no element 'vertex'");
        }
        vertex_count_ = vertices->count;
        for (const PlyElement& element : header_.elements) {
            PlyTable table(element, values_);
            if (&element == &*vertices) {
                read_vertices(table);
            } else if (table.size() > 0) {
                read_other(element.name, table);
            }
        }
        values_.finish();
        collect_batches(FileFinder(path_, options));
        finish_colors();
        geometry_.node_names = {path_.stem()};
        return std::move(geometry_);
    }

private:
    void read_other(const std::string& name, PlyTable& table) {
        if (name == "face") {
            read_faces(table);
        } else if (name == "tristrips") {
            read_strips(table);
        } else if (name == "edge") {
            read_edges(table);
        } else {
            if (name == "material") {
                warn("its materials are not drawn");
            }
            table.for_each_row([] {});
        }
    }

    void read_vertices(PlyTable& table) {
        const auto& x = table.require({"x"});
        const auto& y = table.require({"y"});
        const auto& z = table.require({"z"});
        const auto* nx = table.find({"nx", "normal_x"});
        const auto* ny = table.find({"ny", "normal_y"});
        const auto* nz = table.find({"nz", "normal_z"});
        const auto* u = table.find({"s", "u", "texture_u", "texture_s"});
        const auto* v = table.find({"t", "v", "texture_v", "texture_t"});
        const PlyColors colors(table);
        if (table.find({"f_dc_0"}) != nullptr) {
            warn("Gaussian splats are drawn as plain points");
        }
        geometry_.positions.reserve(table.size());
        table.for_each_row([&] {
            has_bad_positions_ |=
                !is_position(geometry_.positions.emplace_back(x.value, y.value, z.value));
            if (nx && ny && nz) {
                geometry_.normals.emplace_back(nx->value, ny->value, nz->value);
            }
            if (u && v) {
                vertex_uvs_.emplace_back(u->value, v->value);
            }
            if (colors.exist()) {
                geometry_.colors.push_back(colors.value());
            }
        });
    }

    Corner corner_at(double index) const {
        if (!(index >= 0 && index < vertex_count_) || index != static_cast<std::uint32_t>(index)) {
            values_.fail(fmt::format("there is no vertex {}: the file has {}, counted from 0",
                                     index, vertex_count_));
        }
        return {static_cast<std::uint32_t>(index)};
    }

    void read_faces(PlyTable& table) {
        const auto& indices = table.require({"vertex_indices", "vertex_index"}, true).list;
        const auto* uvs = table.find({"texcoord"}, true);
        const auto* texture = table.find({"texnumber"});
        const PlyColors colors(table);
        surfaces_[0].corners.positions.reserve(std::min(3 * table.size(), values_.bytes_left()));
        table.for_each_row([&] {
            if (indices.size() < 3) {
                return;
            }
            const bool has_texture =
                texture != nullptr && texture->value >= 0 && texture->value < surfaces_.size();
            const std::size_t surface = has_texture ? static_cast<std::size_t>(texture->value) : 0;
            Batch& batch = surfaces_[surface];
            batch.add_face({static_cast<std::uint32_t>(indices.size())});
            for (std::size_t i = 0; i < indices.size(); ++i) {
                Corner corner = corner_at(indices[i]);
                if (uvs && uvs->list.size() == 2 * indices.size()) {
                    corner.uv =
                        corner_uv(corner.position, {uvs->list[2 * i], uvs->list[2 * i + 1]});
                }
                batch.corners.add(corner);
            }
            if (colors.exist()) {
                face_colors_[surface].resize(batch.corners.size(), colors.value());
            }
        });
    }

    /// Neighboring faces repeat a vertex's UV; giving them one index lets them share the vertex.
    std::uint32_t corner_uv(std::uint32_t position, const glm::vec2& uv) {
        last_uvs_.resize(vertex_count_, no_index);
        std::uint32_t& last = last_uvs_[position];
        if (last == no_index || geometry_.uvs[last] != uv) {
            last = geometry_.uvs.size();
            geometry_.uvs.push_back(uv);
        }
        return last;
    }

    /// -1 starts a new strip, and every second triangle is turned to keep the winding.
    void read_strips(PlyTable& table) {
        const auto& indices = table.require({"vertex_indices", "vertex_index"}, true).list;
        table.for_each_row([&] {
            std::size_t length = 0;
            for (std::size_t i = 0; i < indices.size(); ++i) {
                length = indices[i] == -1 ? 0 : length + 1;
                if (length >= 3) {
                    const std::size_t turned = 1 - length % 2;
                    surfaces_[0].add_face({3});
                    for (const std::size_t at : {i - 2 + turned, i - 1 - turned, i}) {
                        surfaces_[0].corners.add(corner_at(indices[at]));
                    }
                }
            }
        });
    }

    void read_edges(PlyTable& table) {
        const auto* list = table.find({"vertex_indices", "vertex_index"}, true);
        const auto* from = list ? nullptr : &table.require({"vertex1"});
        const auto* to = list ? nullptr : &table.require({"vertex2"});
        const PlyColors colors(table);
        table.for_each_row([&] {
            const std::vector<double> ends =
                list ? list->list : std::vector{from->value, to->value};
            for (std::size_t i = 1; i < ends.size(); ++i) {
                edges_.add_face({2});
                edges_.corners.add(corner_at(ends[i - 1]));
                edges_.corners.add(corner_at(ends[i]));
            }
            if (colors.exist()) {
                edge_colors_.resize(edges_.corners.size(), colors.value());
            }
        });
    }

    /// Depth cameras store a point that they missed as NaN.
    Batch point_cloud() const {
        Batch points{.topology = Topology::points};
        points.corners.positions.reserve(vertex_count_);
        for (std::uint32_t i = 0; i < vertex_count_; ++i) {
            if (is_position(geometry_.positions[i])) {
                points.corners.add({i});
            }
        }
        return points;
    }

    void collect_batches(const FileFinder& finder) {
        vertex_uv_start_ = geometry_.uvs.size();
        geometry_.uvs.insert(geometry_.uvs.end(), vertex_uvs_.begin(), vertex_uvs_.end());
        for (std::size_t i = 0; i < surfaces_.size(); ++i) {
            if (i < header_.textures.size() && surfaces_[i].corners.size() > 0) {
                Material material = plain_material(true);
                material.base_map.source = texture_file(header_.textures[i], finder, document_);
                if (material.base_map.source) {
                    surfaces_[i].material = std::make_shared<Material>(std::move(material));
                }
            }
            add(std::move(surfaces_[i]), face_colors_[i]);
        }
        add(std::move(edges_), edge_colors_);
        if (geometry_.batches.empty()) {
            add(point_cloud(), {});
        }
    }

    /// Gives the corners their vertices' normals and UVs, and their faces' colors.
    void add(Batch batch, std::span<const glm::vec4> corner_colors) {
        Corners& corners = batch.corners;
        if (has_bad_positions_) {
            refuse_bad_positions(corners);
        }
        if (!geometry_.normals.empty()) {
            corners.normals = corners.positions;
        }
        if (!vertex_uvs_.empty() && corners.uvs.empty()) {
            corners.uvs = corners.positions;
            for (std::uint32_t& uv : corners.uvs) {
                uv += vertex_uv_start_;
            }
        }
        const bool has_vertex_colors = !geometry_.colors.empty() && geometry_.colors[0] != no_color;
        if (!corner_colors.empty() && (!has_vertex_colors || batch.topology == Topology::lines)) {
            geometry_.colors.resize(geometry_.positions.size(), no_color);
            geometry_.colors.insert(geometry_.colors.end(), corner_colors.begin(),
                                    corner_colors.end());
            for (std::uint32_t& position :
                 std::span(corners.positions).first(corner_colors.size())) {
                geometry_.positions.push_back(geometry_.positions[position]);
                position = geometry_.positions.size() - 1;
            }
        }
        if (batch.corners.size() > 0) {
            geometry_.batches.push_back(std::move(batch));
        }
    }

    void refuse_bad_positions(const Corners& corners) const {
        for (const std::uint32_t position : corners.positions) {
            if (!is_position(geometry_.positions[position])) {
                throw Error(fmt::format("vertex {}: {}", position, bad_position));
            }
        }
    }

    /// An alpha column that is zero throughout was never filled in.
    void finish_colors() {
        scale_byte_colors(geometry_.colors);
        if (std::ranges::none_of(geometry_.colors, [](glm::vec4 color) { return color.a > 0; })) {
            for (glm::vec4& color : geometry_.colors) {
                color.a = color == no_color ? no_color.a : 1;
            }
        }
    }

    void warn(const char* text) { document_.warnings.push_back(path_.string() + ": " + text); }

    const std::filesystem::path& path_;
    Document& document_;
    TextReader text_;
    PlyHeader header_;
    PlyValues values_;
    Geometry geometry_;
    std::size_t vertex_count_ = 0;
    bool has_bad_positions_ = false;
    std::vector<Batch> surfaces_;                      ///< One a texture.
    std::vector<std::vector<glm::vec4>> face_colors_;  ///< One a corner of each surface.
    Batch edges_{.topology = Topology::lines};
    std::vector<glm::vec4> edge_colors_;
    std::vector<glm::vec2> vertex_uvs_;
    std::uint32_t vertex_uv_start_ = 0;
    std::vector<std::uint32_t> last_uvs_;
};

}  // namespace

Document read_ply(const std::filesystem::path& path, const LoadOptions& options) {
    Document document{.files = {path}};
    document.scene = naming(path, [&] {
        FileStream file(path);
        Geometry geometry = PlyReader(file, path, document).read(options);
        return build_scene(std::move(geometry));
    });
    return document;
}

}  // namespace bitsal::io
