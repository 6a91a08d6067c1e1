// STL, binary and text. A facet's stored normal is often zero or stale, so its corners decide.
#include <bitsal/limits.h>
#include <fmt/core.h>

#include <utility>

#include "io/byte_reader.h"
#include "io/files.h"
#include "io/geometry.h"
#include "io/readers.h"
#include "io/text_reader.h"

namespace bitsal::io {
namespace {

constexpr std::size_t stl_title_size = 80;
constexpr std::size_t stl_header_size = stl_title_size + 4;
constexpr std::size_t stl_facet_size = 50;

/// Binary files often begin with "solid" too. But their count has a zero byte, unless it is so
/// large that only its agreement with the file's size can tell.
bool is_binary_stl(FileStream& file) {
    const std::string_view bytes = file.peek(stl_header_size);
    if (bytes.size() < stl_header_size) {
        return false;
    }
    const std::size_t count = ByteReader(bytes.substr(stl_title_size)).u32();
    const bool is_wide_text = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    return file.left() == stl_header_size + count * stl_facet_size ||
           (!is_wide_text && bytes.find('\0') != std::string_view::npos);
}

/// A facet's two spare bytes hold five bits a channel, in one of two conventions. Materialise's
/// starts with red, clears the top bit, and puts the color of other facets in the title. VisCAM's
/// starts with blue and sets the top bit.
class FacetColors {
public:
    explicit FacetColors(std::string_view title) {
        const std::size_t at = title.find("COLOR=");
        is_materialise_ = at != std::string_view::npos && at + 9 <= title.size();
        if (is_materialise_) {
            const auto rgb = ByteReader(title.substr(at + 6)).read<std::array<std::uint8_t, 3>>();
            fallback_ = linear_color(glm::vec4(rgb[0], rgb[1], rgb[2], 255) / 255.0f);
        }
    }

    /// Colors the mesh's last triangle.
    void apply(std::uint16_t bits, Mesh& mesh) const {
        const bool has_own = (bits >> 15 == 0) == is_materialise_;
        if (!has_own && !is_materialise_ && mesh.colors.empty()) {
            return;
        }
        glm::vec4 color = glm::vec4(bits & 31, bits >> 5 & 31, bits >> 10 & 31, 31) / 31.0f;
        if (!is_materialise_) {
            std::swap(color.r, color.b);
        }
        // Some programs write the title but leave the facets zero, and do not mean black.
        mesh.colors.resize(mesh.positions.size() - 3, fallback_);
        mesh.colors.resize(mesh.positions.size(),
                           has_own && bits != 0 ? linear_color(color) : fallback_);
    }

private:
    bool is_materialise_ = false;
    glm::vec4 fallback_ = plain_material(false).base_color;
};

std::size_t facet_count(FileStream& file, const std::filesystem::path& path, Document& document) {
    const std::size_t claimed = ByteReader(file.take(4)).u32();
    const std::size_t held = file.left() / stl_facet_size;
    // A program that streams its output cannot go back to fill in the count.
    if (claimed == 0 && held > 0 && file.left() % stl_facet_size == 0) {
        return held;
    }
    const std::string mismatch =
        fmt::format("the header counts {} triangles, but the file has room for {}", claimed, held);
    if (claimed > held) {
        throw Error(mismatch);
    }
    if (claimed == 0) {
        throw Error("nothing to draw: the file has no triangles");
    }
    if (claimed < held) {
        document.warnings.push_back(path.string() + ": " + mismatch);
    }
    return claimed;
}

/// The facets are floats and share nothing, so they are a mesh as they stand.
void read_binary_stl(FileStream& file, const std::filesystem::path& path, Document& document) {
    const FacetColors colors(file.take(stl_title_size));
    const std::size_t count = facet_count(file, path, document);
    check_limit(count, limits::triangles, "triangles");
    const auto mesh = std::make_shared<Mesh>();
    mesh->positions.reserve(3 * count);
    Bounds bounds;
    for (std::size_t facet = 0; facet < count; ++facet) {
        ByteReader in(file.take(stl_facet_size));
        in.take(3 * sizeof(float));
        for (int corner = 0; corner < 3; ++corner) {
            const auto [x, y, z] = in.read<std::array<float, 3>>();
            if (!is_position(mesh->positions.emplace_back(x, y, z))) {
                throw Error(fmt::format("triangle {}: {}", facet, bad_position));
            }
            bounds.add(glm::dvec3(x, y, z));
        }
        colors.apply(in.u16(), *mesh);
    }
    const auto material = std::make_shared<Material>(plain_material(!mesh->colors.empty()));
    Node node{.name = path.stem(), .parts = {{mesh, material}}};
    if (const glm::vec3 offset = storage_offset(bounds); offset != glm::vec3(0)) {
        for (glm::vec3& position : mesh->positions) {
            position -= offset;
        }
        node.parent_from_local[3] = glm::dvec4(offset, 1);
    }
    document.scene.add(std::move(node));
}

class TextStl {
public:
    TextStl(FileStream& file, std::string stem) : in_(file), stem_(std::move(stem)) {}

    Geometry read() {
        while (in_.next_line()) {
            while (in_.has_word()) {
                read_statement(in_.word());
            }
        }
        if (is_in_solid_) {
            in_.fail("the file is cut short: 'endsolid' is missing");
        }
        return std::move(geometry_);
    }

private:
    void read_statement(std::string_view word) {
        if (!is_in_solid_) {
            begin_solid(word);
        } else if (is_word(word, "vertex")) {
            geometry_.batches.back().corners.add(
                {static_cast<std::uint32_t>(geometry_.positions.size())});
            geometry_.positions.push_back(in_.position());
            ++corners_;
        } else if (is_word(word, "normal")) {
            for (int i = 0; i < 3; ++i) {
                in_.word();
            }
        } else if (is_word(word, "endloop")) {
            if (corners_ < 3) {
                in_.fail("a facet needs three vertices");
            }
            geometry_.batches.back().add_face({std::exchange(corners_, 0)});
        } else if (corners_ > 0) {
            in_.fail("expected 'vertex' or 'endloop', found " + in_quotes(word));
        } else if (is_word(word, "endsolid") ||
                   (is_word(word, "end") && is_word(in_.word(), "solid"))) {
            in_.rest_of_line();
            is_in_solid_ = false;
        } else if (!is_word(word, "facet") && !is_word(word, "outer") && !is_word(word, "loop") &&
                   !is_word(word, "endfacet")) {
            in_.fail(in_quotes(word) + " is not a word of STL");
        }
    }

    void begin_solid(std::string_view word) {
        if (!is_word(word, "solid")) {
            in_.fail("expected 'solid', found " + in_quotes(word));
        }
        const std::string name = bare_name(in_.rest_of_line());
        geometry_.batches.push_back({.node = geometry_.node_names.size()});
        geometry_.node_names.push_back(name.empty() ? stem_ : name);
        check_limit(geometry_.node_names.size(), limits::nodes, "solids");
        is_in_solid_ = true;
    }

    TextReader in_;
    std::string stem_;
    Geometry geometry_;
    bool is_in_solid_ = false;
    std::uint32_t corners_ = 0;  ///< Of the loop being read.
};

}  // namespace

Document read_stl(const std::filesystem::path& path, const LoadOptions& /*options*/) {
    Document document{.files = {path}};
    naming(path, [&] {
        FileStream file(path);
        if (is_binary_stl(file)) {
            read_binary_stl(file, path, document);
        } else {
            document.scene = build_scene(TextStl(file, path.stem()).read());
        }
    });
    return document;
}

}  // namespace bitsal::io
