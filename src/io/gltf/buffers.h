#pragma once

#include <map>

#include "io/gltf/asset.h"

namespace bitsal::io::gltf {

/// A file's buffers and the views into them. Each is checked when it is first named.
class Buffers {
public:
    explicit Buffers(Asset& asset);

    struct View {
        Bytes stored;
        std::size_t size = 0;    ///< After decompression.
        std::size_t stride = 0;  ///< 0 if the elements are packed.
        std::optional<Json> compression;
    };

    /// `reference` is an index into "bufferViews". This decompresses nothing,
    const View& view(const Json& reference);
    /// and this does, once.
    const Bytes& bytes(const Json& reference);

    ByteReader reader;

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
