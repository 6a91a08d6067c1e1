#include "io/gltf/meshopt.h"

#include <meshoptimizer.h>

namespace bitsal::io::gltf {
namespace {

struct MeshoptCodec {
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = nullptr;
    void (*filter)(void*, std::size_t, std::size_t) = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;
};

/// The library asserts on a layout that it cannot take, so each is checked here.
MeshoptCodec choose_meshopt_codec(const Json& extension) {
    const std::string_view mode = extension["mode"].text();
    const std::string_view filter = extension["filter"].text("NONE");
    const std::size_t count = extension["count"].whole();
    const std::size_t stride = extension["byteStride"].whole();

    if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) {
        if (filter == "NONE") {
            return {meshopt_decodeVertexBuffer, nullptr, count, stride};
        }
        if (filter == "OCTAHEDRAL" && stride <= 8) {
            return {meshopt_decodeVertexBuffer, meshopt_decodeFilterOct, count, stride};
        }
        if (filter == "QUATERNION" && stride == 8) {
            return {meshopt_decodeVertexBuffer, meshopt_decodeFilterQuat, count, stride};
        }
        if (filter == "EXPONENTIAL") {
            return {meshopt_decodeVertexBuffer, meshopt_decodeFilterExp, count, stride};
        }
    } else if (filter == "NONE" && (stride == 2 || stride == 4)) {
        if (mode == "TRIANGLES" && count % 3 == 0) {
            return {meshopt_decodeIndexBuffer, nullptr, count, stride};
        }
        if (mode == "INDICES") {
            return {meshopt_decodeIndexSequence, nullptr, count, stride};
        }
    }
    extension.fail("its mode, filter, count and byteStride do not go together");
}

}  // namespace

std::size_t meshopt_decoded_size(const Json& extension) {
    const MeshoptCodec codec = choose_meshopt_codec(extension);
    // At best, two bits stand for sixteen bytes.
    constexpr std::size_t best_ratio = 64;
    if (codec.count * codec.stride > best_ratio * extension["byteLength"].whole()) {
        extension["count"].fail("claims more elements than the stream can hold");
    }
    return codec.count * codec.stride;
}

std::string decode_meshopt(const Json& extension, std::string_view stream) {
    const MeshoptCodec codec = choose_meshopt_codec(extension);
    std::string bytes(codec.count * codec.stride, '\0');
    if (codec.decode(bytes.data(), codec.count, codec.stride,
                     reinterpret_cast<const unsigned char*>(stream.data()), stream.size()) != 0) {
        extension.fail("the compressed data is damaged");
    }
    if (codec.filter != nullptr) {
        codec.filter(bytes.data(), codec.count, codec.stride);
    }
    return bytes;
}

}  // namespace bitsal::io::gltf
