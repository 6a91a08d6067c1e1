#include <webp/encode.h>

#include <cstdio>
#include <random>
// This needs <cstdio> first.
#include <jpeglib.h>

#include "io/image_decode.h"
#include "scratch_folder.h"

namespace bitsal::test {
namespace {

/// Red and green above blue and white.
const Image four_colors{2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}};
const std::string bgr_red = octets({0, 0, 255});
const std::string bgr_green = octets({0, 255, 0});
const std::string bgr_blue = octets({255, 0, 0});
const std::string bgr_white = octets({255, 255, 255});

Image decoded(const std::string& bytes) { return io::decode_image(bytes, "picture"); }

std::string decode_failure(const std::string& bytes) {
    return failure_of([&] { decoded(bytes); });
}

std::string bmp_file(int width, int height, std::uint16_t bits, int coding,
                     const std::string& table, const std::string& pixels) {
    return "BM" +
           bytes_of(0, 0, static_cast<int>(54 + table.size()), 40, width, height, std::uint16_t{1},
                    bits, coding, 0, 0, 0, 0, 0) +
           table + pixels;
}

std::string tga_file(int type, int bits, int flags, const std::string& rest, int entries = 0) {
    return octets({0, entries > 0 ? 1 : 0, type, 0, 0, entries, 0, 24, 0, 0, 0, 0, 2, 0, 2, 0, bits,
                   flags}) +
           rest;
}

std::string flat_jpeg(J_COLOR_SPACE space, std::vector<JSAMPLE> pixel) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    std::vector<unsigned char> file(4096);
    unsigned char* start = file.data();
    unsigned long size = file.size();
    jpeg_mem_dest(&jpeg, &start, &size);
    jpeg.image_width = jpeg.image_height = 1;
    jpeg.input_components = static_cast<int>(pixel.size());
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    JSAMPROW row = pixel.data();
    jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return {start, start + size};
}

TEST_CASE("libpng reads back what is encoded") {
    std::mt19937 random(1);
    Image noise{37, 11, std::vector<std::uint8_t>(37 * 11 * 4)};
    std::ranges::generate(noise.rgba, std::ref(random));
    CHECK(decoded(encode_png(noise)) == noise);
    CHECK(decoded(encode_png(four_colors)) == four_colors);
    check_mentions(decode_failure(encode_png(noise).substr(0, 200)), "picture: damaged PNG");
    CHECK_THROWS_AS(encode_png({2, 2, {0}}), Error);
}

TEST_CASE("a 16-bit PNG clamps its values") {
    const std::string file = encode_png16(FloatImage{1, 1, 4, {0.502f, 2, NAN, 0.2f}});
    CHECK(file[24] == 16);
    CHECK(decoded(file) == Image{1, 1, {128, 255, 0, 51}});
    CHECK(decoded(encode_png16(std::vector<std::uint32_t>{257 * 9}, 1, 1)).rgba[0] == 9);
    CHECK_THROWS_AS(encode_png16(std::vector<std::uint32_t>{65536}, 1, 1), Error);
}

TEST_CASE("read_image16 keeps sixteen bits, and widens eight") {
    const ScratchFolder folder;
    const std::string ids = encode_png16(std::vector<std::uint32_t>{0x1234}, 1, 1);
    CHECK(read_image16(folder.write("a.png", ids)).rgba ==
          std::vector<std::uint16_t>{0x1234, 0x1234, 0x1234, 0xffff});
    for (const std::string& file :
         {encode_png({1, 1, {1, 2, 3, 255}}), bmp_file(1, 1, 24, 0, "", octets({3, 2, 1}))}) {
        CHECK(read_image16(folder.write("b", file)).rgba ==
              std::vector<std::uint16_t>{257, 514, 771, 0xffff});
    }
}

TEST_CASE("JPEG may be gray, color or CMYK") {
    const auto color = [](J_COLOR_SPACE space, const std::vector<JSAMPLE>& pixel) {
        const Image image = decoded(flat_jpeg(space, pixel));
        return glm::vec3(image.rgba[0], image.rgba[1], image.rgba[2]);
    };
    CHECK(color(JCS_GRAYSCALE, {90}) == glm::vec3(90));
    CHECK(glm::distance(color(JCS_RGB, {200, 100, 50}), glm::vec3(200, 100, 50)) < 2);
    CHECK(color(JCS_CMYK, {255, 100, 0, 51}) == glm::vec3(51, 20, 0));
}

TEST_CASE("lossless WebP is exact") {
    std::uint8_t* bytes = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(four_colors.rgba.data(), 2, 2, 8, &bytes);
    const std::string file(bytes, bytes + size);
    WebPFree(bytes);
    CHECK(decoded(file) == four_colors);
    check_mentions(decode_failure(file.substr(0, size - 8)), "WebP");
}

TEST_CASE("every kind of BMP and TGA gives the same picture") {
    const std::string zero(1, '\0');
    const std::string top = bgr_red + bgr_green;
    const std::string bottom = bgr_blue + bgr_white;
    const std::string padded =
        bgr_red + zero + bgr_green + zero + bgr_blue + zero + bgr_white + zero;
    const std::string files[]{
        bmp_file(2, 2, 24, 0, "", bottom + zero + zero + top),
        bmp_file(2, -2, 32, 0, "", padded),
        bmp_file(2, -2, 16, 3, bytes_of(0xf800, 0x7e0, 0x1f), bytes_of(0x07e0f800, 0xffff001f)),
        bmp_file(2, 2, 4, 0, padded, octets({0x23, 0, 0, 0, 0x01})),
        bmp_file(2, 2, 8, 1, padded, octets({0, 3, 2, 3, 3, 0, 0, 0, 1, 0, 1, 1, 0, 1})),
        bmp_file(2, 2, 4, 2, padded, octets({2, 0x23, 0, 0, 2, 0x01, 0, 1})),
        "BM" + bytes_of(0, 0, 38, 12, 0x20002, 0x80001) + top + bottom + octets({2, 3, 0, 0, 0, 1}),
        tga_file(2, 24, 0, bottom + top),
        tga_file(2, 32, 32, padded),
        tga_file(2, 16, 32, bytes_of(0x03e07c00, 0x7fff001f)),
        tga_file(2, 24, 16, bgr_white + bgr_blue + bgr_green + bgr_red),
        tga_file(10, 24, 32, "\x80" + bgr_red + "\2" + bgr_green + bottom),
        tga_file(1, 8, 32, top + bottom + octets({0, 1, 2, 3}), 4)};
    for (const std::string& file : files) {
        INFO("file " << &file - files);
        CHECK(decoded(file) == four_colors);
        check_mentions(decode_failure(file.substr(0, file.size() - 1)), "cut short");
    }
}

TEST_CASE("an image that claims too much is refused") {
    check_mentions(decode_failure(bmp_file(16385, 1, 24, 0, "", "")), "16384");
    check_mentions(decode_failure(bmp_file(16000, 16000, 24, 0, "", "")), "too short");
    check_mentions(decode_failure("GIF89a, which is not read"), "not a PNG");
}

TEST_CASE("Radiance rows are plain or in runs") {
    const ScratchFolder folder;
    std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n";
    file += octets({2, 2, 0, 8, 136, 128, 136, 64, 135, 0, 1, 32, 136, 129});
    for (int x = 0; x < 8; ++x) {
        file += octets({128, 0, 0, 131});
    }
    const FloatImage image = read_hdr_image(folder.write("a.hdr", file));
    CHECK(std::vector(&image.values.at(21), &image.values.at(27)) ==
          std::vector<float>{1, 0.5, 0.25, 4, 0, 0});
    file.pop_back();
    check_mentions(failure_of([&] { read_hdr_image(folder.write("a.hdr", file)); }), "cut short");
}

TEST_CASE("an .npy file is NumPy's header and the values") {
    const std::string file = encode_npy(FloatImage{2, 1, 3, {1, 2, 3, 4, 5, 6}});
    CHECK(file.starts_with("\x93NUMPY" + octets({1, 0, 118, 0}) +
                           "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2, 3), }"));
    CHECK(file.substr(127) == "\n" + bytes_of(1.0f, 2.0f, 3.0f, 4.0f, 5.0f, 6.0f));
    check_mentions(encode_npy(std::vector<std::uint32_t>{1, 2}, 1, 2), "'<u4'");
}

}  // namespace
}  // namespace bitsal::test
