#include "io/gltf/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace bitsal::io::gltf {
namespace {

draco::DecoderBuffer as_draco_stream(std::string_view bytes) {
    draco::DecoderBuffer stream;
    stream.Init(bytes.data(), bytes.size());
    return stream;
}

struct DracoCounts {
    std::uint32_t vertices = 0;
    std::uint32_t faces = 0;
};

std::optional<DracoCounts> read_draco_counts(draco::DecoderBuffer& stream) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 ||
        header.version_minor != 2) {
        return std::nullopt;
    }
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata)) {
        return std::nullopt;
    }
    DracoCounts counts;
    const auto read = [&](std::uint32_t& count) { return draco::DecodeVarint(&count, &stream); };
    std::uint8_t traversal = 0;
    const bool complete =
        header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
            ? read(counts.faces) && read(counts.vertices)
            : stream.Decode(&traversal) && read(counts.vertices) && read(counts.faces);
    return complete ? std::optional(counts) : std::nullopt;
}

Component component_of(const draco::PointAttribute& attribute, const Json& id) {
    switch (attribute.data_type()) {
        case draco::DT_INT8:
            return Component::int8;
        case draco::DT_UINT8:
            return Component::uint8;
        case draco::DT_INT16:
            return Component::int16;
        case draco::DT_UINT16:
            return Component::uint16;
        case draco::DT_UINT32:
            return Component::uint32;
        case draco::DT_FLOAT32:
            return Component::float32;
        default:
            id.fail("the Draco attribute has a component type that glTF lacks");
    }
}

void take_draco_attribute(const draco::Mesh& mesh, const Json& id, Accessor& accessor) {
    const draco::PointAttribute* attribute =
        mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole()));
    if (attribute == nullptr || attribute->num_components() != accessor.width) {
        id.fail("the Draco stream has no such attribute of the accessor's type");
    }
    accessor.component = component_of(*attribute, id);
    accessor.count = mesh.num_points();
    const std::size_t size = accessor.element_size();
    std::string bytes(accessor.count * size, '\0');
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size()) {
            id.fail("the Draco attribute is damaged");
        }
        std::memcpy(&bytes[point.value() * size], attribute->GetAddress(value), size);
    }
    accessor.bytes = std::make_shared<Bytes>(Bytes::of_memory(std::move(bytes)));
    accessor.offset = 0;
    accessor.stride = size;
}

Accessor take_draco_faces(const draco::Mesh& mesh, const Json& extension) {
    constexpr std::size_t size = 3 * sizeof(std::uint32_t);
    std::string bytes(mesh.num_faces() * size, '\0');
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        const draco::Mesh::Face& corners = mesh.face(face);
        const std::array indices{corners[0].value(), corners[1].value(), corners[2].value()};
        std::memcpy(&bytes[face.value() * size], indices.data(), size);
    }
    return {.json = extension,
            .count = std::size_t{3} * mesh.num_faces(),
            .width = 1,
            .component = Component::uint32,
            .bytes = std::make_shared<Bytes>(Bytes::of_memory(std::move(bytes))),
            .stride = sizeof(std::uint32_t)};
}

}  // namespace

void measure_draco(Asset& asset, Buffers& buffers, ByteReader& reader, Primitive& primitive) {
    const Json extension = draco_extension(primitive);
    const Bytes& bytes = buffers.plain_bytes(extension["bufferView"]);
    primitive.draco_stream = bytes;
    constexpr std::size_t longest_header = 1 << 16;
    draco::DecoderBuffer stream =
        as_draco_stream(reader.view(bytes.slice(0, std::min(bytes.size(), longest_header))));
    const std::optional<DracoCounts> counts = read_draco_counts(stream);
    if (!counts || primitive.topology() != Topology::triangles) {
        extension.fail("the data is not a Draco 2.2 triangle mesh");
    }
    // Whatever the mode, the decoder gives a list.
    primitive.mode = Mode::triangles;
    primitive.index_count = std::size_t{3} * counts->faces;
    primitive.vertex_count = std::max<std::size_t>(primitive.vertex_count, counts->vertices);
    constexpr std::size_t decoder_bytes_per_face = 64;
    asset.budget.claim(counts->faces, decoder_bytes_per_face, extension);
}

Primitive decode_draco(ByteReader& reader, Primitive primitive) {
    const Json extension = draco_extension(primitive);
    draco::DecoderBuffer stream = as_draco_stream(reader.view(*primitive.draco_stream));
    draco::Mesh mesh;
    const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&stream, &mesh);
    if (!status.ok() || mesh.num_faces() == 0) {
        extension.fail("the Draco data is damaged: " + status.error_msg_string());
    }
    primitive.vertex_count = mesh.num_points();
    primitive.indices = take_draco_faces(mesh, extension);
    primitive.index_count = primitive.indices->count;

    for (auto& [name, accessor] : primitive.attributes) {
        if (const Json id = extension["attributes"][name]) {
            take_draco_attribute(mesh, id, accessor);
        }
    }
    check_vertex_counts(primitive);
    return primitive;
}

}  // namespace bitsal::io::gltf
