#include "io/gltf/buffers.h"

#include "io/gltf/meshopt.h"
#include "io/gltf/uri.h"

namespace bitsal::io::gltf {

Buffers::Buffers(Asset& asset)
    : asset_(asset),
      buffers_(asset.root["buffers"].size()),
      views_(asset.root["bufferViews"].size()) {}

Bytes Buffers::open_uri(const Json& uri) {
    if (is_data_uri(uri)) {
        return Bytes::of_memory(decode_data_uri(uri));
    }
    const std::filesystem::path path = asset_.finder.find(file_name_of(uri));
    // A file counts once, however its name is spelled.
    const auto [file, is_new] =
        files_.try_emplace(std::filesystem::weakly_canonical(path), Bytes::of_file(path));
    if (is_new) {
        asset_.document.files.push_back(path);
        asset_.budget.count_stored(file->second.size());
    }
    return file->second;
}

const Bytes& Buffers::buffer(const Json& reference) {
    std::optional<Bytes>& bytes = buffers_[reference.index_in("buffers")];
    if (!bytes) {
        const Json json = reference.follow("buffers");
        const bool is_chunk = !json["uri"] && reference.whole() == 0 && asset_.container.binary;
        const Bytes stored = is_chunk ? *asset_.container.binary : open_uri(json["uri"]);
        const std::size_t length = json["byteLength"].whole();
        if (length > stored.size()) {
            json["byteLength"].fail("claims " + std::to_string(length) + " bytes, but there are " +
                                    std::to_string(stored.size()));
        }
        bytes = stored.slice(0, length);
    }
    return *bytes;
}

Bytes Buffers::range(const Json& view) {
    const Bytes& whole = buffer(view["buffer"]);
    const std::size_t offset = view["byteOffset"].whole(0);
    const std::size_t length = view["byteLength"].whole();
    if (!whole.holds(offset, length)) {
        view.fail("ends at byte " + std::to_string(offset + length) + " of a buffer of " +
                  std::to_string(whole.size()));
    }
    return whole.slice(offset, length);
}

const Buffers::View& Buffers::view(const Json& reference) {
    std::optional<View>& known = views_[reference.index_in("bufferViews")];
    if (!known) {
        const Json json = reference.follow("bufferViews");
        View view{.stride = json["byteStride"].whole(0)};
        if (view.stride > 252) {
            json["byteStride"].fail("must be at most 252");
        }
        if (const Json meshopt = json["extensions"]["EXT_meshopt_compression"]) {
            view.bytes = std::make_shared<Bytes>(range(meshopt));
            view.size = meshopt_decoded_size(meshopt);
            view.compression = meshopt;
            asset_.budget.claim(view.size, 1, meshopt);
        } else {
            view.bytes = std::make_shared<Bytes>(range(json));
            view.size = view.bytes->size();
        }
        known = std::move(view);
    }
    return *known;
}

const Bytes& Buffers::plain_bytes(const Json& reference) {
    const View& known = view(reference);
    if (known.compression) {
        reference.fail("cannot name a compressed view");
    }
    return *known.bytes;
}

void Buffers::decompress() {
    std::vector<const View*> compressed;
    for (const std::optional<View>& known : views_) {
        if (known && known->compression) {
            compressed.push_back(&*known);
        }
    }
    read_in_parallel(compressed.size(), [&](std::size_t index, ByteReader& reader) {
        const View& known = *compressed[index];
        *known.bytes =
            Bytes::of_memory(decode_meshopt(*known.compression, reader.view(*known.bytes)));
    });
}

}  // namespace bitsal::io::gltf
