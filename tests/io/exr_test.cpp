#include <ImfRgbaFile.h>
#include <ImfStdIO.h>

#include <limits>

#include "scratch_folder.h"

namespace bitsal::test {
namespace {

FloatImage read_exr(const std::string& bytes) {
    return read_hdr_image(ScratchFolder().write("a.exr", bytes));
}

std::string exr_failure(const std::string& bytes) {
    return failure_of([&] { read_exr(bytes); });
}

/// Half floats of one color.
std::string flat_exr(const Imath::Box2i& window, Imf::Compression compression, Imf::Rgba color,
                     Imf::RgbaChannels channels = Imf::WRITE_RGB) {
    Imf::Header header(window, window);
    header.compression() = compression;
    const std::vector row(window.size().x + 1, color);
    Imf::StdOSStream stream;
    {
        Imf::RgbaOutputFile file(stream, header, channels);
        file.setFrameBuffer(row.data() - window.min.x, 1, 0);
        file.writePixels(window.size().y + 1);
    }
    return stream.str();
}

/// The file with other bytes after the first `text`.
std::string with_bytes_after(std::string file, const std::string& text, const std::string& bytes) {
    return file.replace(file.find(text) + text.size(), bytes.size(), bytes);
}

TEST_CASE("EXR keeps every bit") {
    const FloatImage image{2, 1, 3, {0.1f, -2, 3e7f, 4, 5, 1e-20f}};
    CHECK(read_exr(encode_exr(image)).values == image.values);
    CHECK(encode_exr(image) == encode_exr(image));
    CHECK(read_exr(encode_exr({1, 1, 1, {7}})).values == std::vector<float>{7, 7, 7});
    // A row that would not shrink is stored as it is, with its channels in the order A, B, G, R.
    CHECK(encode_exr({1, 1, 4, {0.1f, 0.2f, 0.3f, 0.4f}})
              .ends_with(bytes_of(0, 16, 0.4f, 0.3f, 0.2f, 0.1f)));
}

TEST_CASE("EXR is read with every compression, wherever its window lies") {
    for (int compression = 0; compression < Imf::NUM_COMPRESSION_METHODS; ++compression) {
        INFO("compression " << compression);
        const std::string file =
            flat_exr({{-5, 7}, {34, 46}}, static_cast<Imf::Compression>(compression), {2, 0.5, 1});
        const FloatImage image = read_exr(file);
        REQUIRE(image.values.size() == std::size_t{3} * 40 * 40);
        const float* last = &image.values.back() - 2;
        CHECK(glm::distance(glm::vec3(last[0], last[1], last[2]), {2, 0.5, 1}) < 0.02f);
        check_mentions(exr_failure(file.substr(0, file.size() - 1)), "a.exr: unreadable OpenEXR");
    }
}

TEST_CASE("EXR light that is not finite is made so") {
    using Limits = std::numeric_limits<float>;
    const FloatImage image{1, 1, 3, {Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()}};
    CHECK(read_exr(encode_exr(image)).values == std::vector<float>{65504, 0, 0});
}

TEST_CASE("an EXR header that claims too much is refused") {
    const std::string file = encode_exr({1, 1, 3, {1, 2, 3}});
    const std::string window = std::string("dataWindow\0box2i\0", 17) + bytes_of(16, 0, 0);
    check_mentions(exr_failure(with_bytes_after(file, window, bytes_of(16384, 0))), "16384");
    check_mentions(exr_failure(with_bytes_after(file, window, bytes_of(9000, 9000))), "too short");
    check_mentions(exr_failure(with_bytes_after(file, {"chlist\0", 7}, bytes_of(2'000'000'000))),
                   "cut short");
    check_mentions(exr_failure(with_bytes_after(file, {"box2i\0", 6}, bytes_of(20))), "wrong size");
    check_mentions(exr_failure(with_bytes_after(file, "v/1\1\2", "\x10")), "multi-part");
}

TEST_CASE("an EXR file without colors is refused") {
    const std::string file =
        flat_exr({{0, 0}, {1, 1}}, Imf::ZIP_COMPRESSION, {1, 1, 1}, Imf::WRITE_YC);
    check_mentions(exr_failure(file), "no channel R");
}

}  // namespace
}  // namespace bitsal::test
