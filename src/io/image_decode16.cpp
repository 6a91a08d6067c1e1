#include <bitsal/error.h>
#include <bitsal/image_file.h>
#include <stb_image.h>

#include <algorithm>
#include <climits>
#include <memory>

#include "io/codecs.h"
#include "io/image_decode.h"

namespace bitsal {

Image16 read_image16(const std::filesystem::path& path) {
    const std::string bytes = io::read_file(path);
    // The 8-bit decoder checks the file and its size, whatever its depth.
    const Image narrow = io::decode_image(bytes, path.string());
    Image16 image{narrow.width, narrow.height, std::vector<std::uint16_t>(narrow.rgba.size())};
    const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
    if (stbi_is_16_bit_from_memory(io::unsigned_bytes(bytes), size) == 0) {
        std::ranges::transform(narrow.rgba, image.rgba.begin(), [](int v) { return v * 257; });
        return image;
    }
    const std::unique_ptr<std::uint16_t, void (*)(void*)> wide(
        stbi_load_16_from_memory(io::unsigned_bytes(bytes), size, &image.width, &image.height,
                                 nullptr, 4),
        stbi_image_free);
    if (!wide || image.width != narrow.width || image.height != narrow.height) {
        throw Error(path.string() + ": cannot decode its 16-bit values");
    }
    std::copy_n(wide.get(), image.rgba.size(), image.rgba.begin());
    return image;
}

}  // namespace bitsal
