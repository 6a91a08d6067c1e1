#include "io/gltf/container.h"

#include <bitsal/error.h>

#include <bit>
#include <cstdint>

namespace bitsal::io::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF data is copied as it is stored");

struct GlbHeader {
    std::uint32_t magic = 0;
    std::uint32_t version = 0;
    std::uint32_t length = 0;
};

struct ChunkHeader {
    std::uint32_t length = 0;
    std::uint32_t type = 0;
};

constexpr std::uint32_t glb_magic = 0x46546C67;     // "glTF"
constexpr std::uint32_t json_chunk = 0x4E4F534A;    // "JSON"
constexpr std::uint32_t binary_chunk = 0x004E4942;  // "BIN"

}  // namespace

Container open_container(const std::filesystem::path& path) {
    const Bytes file = Bytes::of_file(path);
    ByteReader reader;
    const auto part = [&](std::size_t offset, std::size_t size) {
        if (!file.holds(offset, size)) {
            throw Error(path.string() + ": the file is cut short: it has " +
                        std::to_string(file.size()) + " bytes and needs " +
                        std::to_string(offset + size));
        }
        return file.slice(offset, size);
    };

    GlbHeader header;
    reader.copy(part(0, std::min(sizeof header, file.size())), &header);
    if (header.magic != glb_magic) {
        return {file};
    }
    part(0, std::max<std::size_t>(sizeof header, header.length));
    if (header.version != 2) {
        throw Error(path.string() + ": GLB version " + std::to_string(header.version) +
                    " is not supported, only 2");
    }

    ChunkHeader chunk;
    std::size_t offset = sizeof header;
    const auto next_chunk = [&] {
        reader.copy(part(offset, sizeof chunk), &chunk);
        offset += sizeof chunk + chunk.length;
        return part(offset - chunk.length, chunk.length);
    };
    Container container{next_chunk()};
    if (chunk.type != json_chunk) {
        throw Error(path.string() + ": the first GLB chunk is not JSON");
    }
    if (offset + sizeof chunk <= header.length) {
        const Bytes second = next_chunk();
        if (chunk.type == binary_chunk) {
            container.binary = second;
        }
    }
    return container;
}

}  // namespace bitsal::io::gltf
