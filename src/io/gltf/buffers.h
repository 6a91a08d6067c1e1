#pragma once

#include <map>

#include "io/gltf/asset.h"

namespace bitsal::io::gltf {

/// A file's buffers and the views into them. Each is checked when it is first named.
class Buffers {
public:
    explicit Buffers(Asset& asset);

    struct View {
        std::shared_ptr<Bytes> bytes;  ///< Still compressed until `decompress`.
        std::size_t size = 0;          ///< After decompression.
        std::size_t stride = 0;        ///< 0 if the elements are packed.
        std::optional<Json> compression;
    };

    /// `reference` is an index into "bufferViews".
    const View& view(const Json& reference);
    /// The same for an image or a Draco stream, which cannot be compressed again.
    const Bytes& plain_bytes(const Json& reference);

    /// Decompresses every view that has been named.
    void decompress();

private:
    Bytes open_uri(const Json& uri);
    const Bytes& buffer(const Json& reference);
    Bytes range(const Json& view);

    Asset& asset_;
    std::vector<std::optional<Bytes>> buffers_;
    std::vector<std::optional<View>> views_;
    std::map<std::filesystem::path, Bytes> files_;
};

}  // namespace bitsal::io::gltf
