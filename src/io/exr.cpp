// OpenEXR, through its reference library. That library takes memory for whatever a header claims,
// so the header is checked against the file's size first.
#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>
#include <fmt/core.h>

#include <memory>

#include "io/byte_reader.h"
#include "io/codecs.h"
#include "io/files.h"

namespace bitsal::io {
namespace {

constexpr std::size_t exr_header_start = 8;  ///< After the signature and the version.

/// An attribute is a name, a type, a size, and that many bytes. An empty name ends the list.
/// The library reads a type that it knows whatever the size says, so the two must agree.
void check_exr_attributes(std::string_view bytes, Imf::IStream& stream, int version) {
    ByteReader in(bytes.substr(exr_header_start));
    const auto place = [&] { return bytes.size() - in.rest().size(); };
    const auto take_text = [&] {
        std::string text(in.take(in.rest().find('\0')));
        in.u8();
        return text;
    };
    for (std::string name = take_text(); !name.empty(); name = take_text()) {
        const std::string type = take_text();
        const int size = in.read<std::int32_t>();
        stream.seekg(place());
        in.take(size);
        if (Imf::Attribute::knownType(type.c_str())) {
            const std::unique_ptr<Imf::Attribute> value(Imf::Attribute::newAttribute(type.c_str()));
            value->readValueFrom(stream, size, version);
            if (stream.tellg() != place()) {
                throw Error("damaged OpenEXR: " + in_quotes(name) + " has the wrong size");
            }
        }
    }
}

Imf::Header read_exr_header(std::string_view bytes, Imf::IStream& stream) {
    ByteReader in(bytes);
    in.u32();  // The signature.
    int version = in.read<std::int32_t>();
    if (Imf::isMultiPart(version) || Imf::isNonImage(version)) {
        throw Error("deep and multi-part OpenEXR files are not read");
    }
    Imf::Header header;  // Making the first one registers the types of attribute.
    check_exr_attributes(bytes, stream, version);
    stream.seekg(exr_header_start);
    header.readFrom(stream, version);
    stream.seekg(0);
    return header;
}

/// Every channel is unpacked, even those that are not read, and so is the whole of each tile.
void check_exr_size(const Imf::Header& header, std::size_t file_size) {
    const Imath::Box2i& window = header.dataWindow();
    std::int64_t width = std::int64_t{window.max.x} - window.min.x + 1;
    std::int64_t height = std::int64_t{window.max.y} - window.min.y + 1;
    check_image_size(width, height, UINT64_MAX);
    if (header.hasTileDescription()) {
        width = std::max<std::int64_t>(width, header.tileDescription().xSize);
        height = std::max<std::int64_t>(height, header.tileDescription().ySize);
    }
    int channels = 0;
    for (auto at = header.channels().begin(); at != header.channels().end(); ++at) {
        ++channels;
    }
    // DWA deflates as little as one value for 64 samples.
    const bool is_dwa = header.compression() >= Imf::DWAA_COMPRESSION;
    const std::uint64_t most_samples = file_size * best_deflate_ratio * (is_dwa ? 64 : 1);
    check_image_size(width, height, most_samples / std::max(channels, 1), channels);
}

/// Tells the library that its channel `name` is channel `c` of `image`. One that a file lacks is 1.
void add_exr_slice(Imf::FrameBuffer& slices, const char* name, const FloatImage& image, int c,
                   const Imf::Header& header) {
    const std::size_t pixel_bytes = sizeof(float) * image.channels;
    slices.insert(name,
                  Imf::Slice::Make(Imf::FLOAT, &image.values[c], header.dataWindow(), pixel_bytes,
                                   pixel_bytes * image.width, 1, 1, /*fillValue=*/1));
}

/// A lone channel of any name is gray.
FloatImage read_exr_colors(Imf::InputFile& file, bool with_alpha) {
    const Imf::Header& header = file.header();
    const Imath::Box2i& window = header.dataWindow();
    const Imf::ChannelList& channels = header.channels();
    const bool is_gray = channels.begin() != channels.end() && ++channels.begin() == channels.end();
    const std::vector<const char*> names =
        is_gray ? std::vector{channels.begin().name()} : std::vector{"R", "G", "B"};

    FloatImage image{window.size().x + 1, window.size().y + 1, with_alpha ? 4 : 3};
    const std::size_t stride = image.channels;
    image.values.resize(stride * image.width * image.height, 1);
    Imf::FrameBuffer slices;
    for (int c = 0; const char* name : names) {
        if (channels.findChannel(name) == nullptr) {
            throw Error(fmt::format("the OpenEXR file has no channel {}", name));
        }
        add_exr_slice(slices, name, image, c++, header);
    }
    if (with_alpha && !is_gray) {
        add_exr_slice(slices, "A", image, 3, header);
    }
    file.setFrameBuffer(slices);
    file.readPixels(window.min.y, window.max.y);
    for (std::size_t i = 0; is_gray && i < image.values.size(); i += stride) {
        image.values[i + 1] = image.values[i + 2] = image.values[i];
    }
    return image;
}

}  // namespace

FloatImage decode_exr(std::string_view bytes, bool with_alpha) try {
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    check_exr_size(read_exr_header(bytes, stream), bytes.size());
    Imf::InputFile file(stream);
    return read_exr_colors(file, with_alpha);
} catch (const Iex::BaseExc& error) {
    // The library starts with a sentence about the file's name, which it does not know.
    constexpr std::string_view name_end = "\"(string)\". ";
    const std::string_view message = error.what();
    const std::size_t at = message.rfind(name_end);
    throw Error(fmt::format("unreadable OpenEXR: {}", at == std::string_view::npos
                                                          ? message
                                                          : message.substr(at + name_end.size())));
}

std::string exr_file(const FloatImage& image) {
    const std::vector<const char*> names =
        image.channels == 1 ? std::vector{"Y"} : std::vector{"R", "G", "B", "A"};
    Imf::Header header(image.width, image.height);
    header.compression() = Imf::ZIP_COMPRESSION;
    Imf::FrameBuffer slices;
    for (int c = 0; c < image.channels; ++c) {
        header.channels().insert(names[c], Imf::Channel(Imf::FLOAT));
        add_exr_slice(slices, names[c], image, c, header);
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);  // Its destructor finishes the file.
        file.setFrameBuffer(slices);
        file.writePixels(image.height);
    }
    return stream.str();
}

}  // namespace bitsal::io
