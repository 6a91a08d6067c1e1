// PNG, JPEG and WebP. The samples are taken as stored: gamma, profiles and orientation are ignored.
#include "io/codecs.h"

#include <bitsal/error.h>
#include <png.h>
#include <webp/demux.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>

// These need <cstdio> and each other, in this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace bitsal::io {
namespace {

// libpng and libjpeg leave a failed call by longjmp, which runs no destructors. So each decoder
// keeps what it owns in members, and has only plain values on the stack.

template <class Picture>
class PngDecoder {
public:
    explicit PngDecoder(std::string_view bytes) : rest_(bytes) {}
    PngDecoder(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Picture decode() {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            throw Error("damaged PNG: " + failure_);
        }
        read_header();
        read_rows();
        return std::move(image_);
    }

private:
    void read_header() {
        png_set_read_fn(png_, this, supply);
        // A negative count skips every optional chunk but transparency.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_read_info(png_, info_);
        const int bits = png_get_bit_depth(png_, info_) * png_get_channels(png_, info_);
        image_.width = png_get_image_width(png_, info_);
        image_.height = png_get_image_height(png_, info_);
        check_image_size(image_.width, image_.height, rest_.size() * best_deflate_ratio * 8 / bits);
        image_.rgba.resize(std::size_t{4} * image_.width * image_.height);
    }

    void read_rows() {
        png_set_expand(png_);
        if constexpr (std::is_same_v<Picture, Image16>) {
            png_set_expand_16(png_);
            png_set_swap(png_);
        } else {
            png_set_scale_16(png_);
        }
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < image_.height; ++y) {
                auto* row = &image_.rgba[std::size_t{4} * image_.width * y];
                png_read_row(png_, reinterpret_cast<png_bytep>(row), nullptr);
            }
        }
    }

    static void supply(png_structp png, png_bytep into, std::size_t count) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) {
            png_error(png, "the file is cut short");
        }
        std::memcpy(into, rest.data(), count);
        rest.remove_prefix(count);
    }

    static void fail(png_structp png, png_const_charp message) {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->failure_ = message;
        png_longjmp(png, 1);
    }

    static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

    std::string_view rest_;
    std::string failure_;
    Picture image_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, ignore);
    png_infop info_ = png_create_info_struct(png_);
};

class JpegDecoder {
public:
    explicit JpegDecoder(std::string_view bytes) : bytes_(bytes) {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = fail;
        errors_.emit_message = fail_if_pixels_are_lost;
    }
    JpegDecoder(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

    Image decode() {
        if (setjmp(escape_) != 0) {
            throw Error(std::string("unreadable JPEG: ") + failure_.data());
        }
        read_header();
        read_rows();
        return std::move(image_);
    }

private:
    void read_header() {
        jpeg_create_decompress(&jpeg_);
        jpeg_.progress = &progress_;
        jpeg_mem_src(&jpeg_, unsigned_bytes(bytes_), bytes_.size());
        jpeg_read_header(&jpeg_, TRUE);
        // A block of 64 pixels takes at least one bit.
        image_ = blank_image(jpeg_.image_width, jpeg_.image_height, bytes_.size() * 8 * 64);
    }

    void read_rows() {
        const bool has_inks = jpeg_.out_color_space == JCS_CMYK;
        if (!has_inks) {
            jpeg_.out_color_space = JCS_EXT_RGBA;
        }
        jpeg_start_decompress(&jpeg_);
        while (jpeg_.output_scanline < jpeg_.output_height) {
            JSAMPROW row = &image_.rgba[std::size_t{4} * image_.width * jpeg_.output_scanline];
            jpeg_read_scanlines(&jpeg_, &row, 1);
        }
        if (has_inks) {
            convert_inks();
        }
    }

    /// CMYK files hold the light that each ink lets through, so the inks multiply.
    void convert_inks() {
        for (std::size_t i = 0; i < image_.rgba.size(); i += 4) {
            std::uint8_t* pixel = &image_.rgba[i];
            for (int c = 0; c < 3; ++c) {
                pixel[c] = (pixel[c] * pixel[3] + 127) / 255;
            }
            pixel[3] = 255;
        }
    }

    static void fail(j_common_ptr jpeg) {
        auto& self = *static_cast<JpegDecoder*>(jpeg->client_data);
        jpeg->err->format_message(jpeg, self.failure_.data());
        std::longjmp(self.escape_, 1);
    }

    /// libjpeg only warns of these, and paints what it lacks gray.
    static void fail_if_pixels_are_lost(j_common_ptr jpeg, int /*level*/) {
        const int code = jpeg->err->msg_code;
        if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
            code == JWRN_MUST_RESYNC) {
            fail(jpeg);
        }
    }

    /// Each scan of a progressive file costs a pass over the picture, however short it is.
    static void limit_scans(j_common_ptr jpeg) {
        constexpr int most_scans = 500;
        auto& self = *static_cast<JpegDecoder*>(jpeg->client_data);
        if (self.jpeg_.input_scan_number > most_scans) {
            self.failure_ = {"it has over 500 scans"};
            std::longjmp(self.escape_, 1);
        }
    }

    std::string_view bytes_;
    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{limit_scans};
    std::jmp_buf escape_{};
    std::array<char, JMSG_LENGTH_MAX> failure_{};
    Image image_;
};

}  // namespace

Image decode_png(std::string_view bytes) { return PngDecoder<Image>(bytes).decode(); }

Image16 decode_png16(std::string_view bytes) { return PngDecoder<Image16>(bytes).decode(); }

Image decode_jpeg(std::string_view bytes) { return JpegDecoder(bytes).decode(); }

Image decode_webp(std::string_view bytes) {
    Image image;
    if (WebPGetInfo(unsigned_bytes(bytes), bytes.size(), &image.width, &image.height) == 0) {
        throw Error("damaged WebP header");
    }
    check_image_size(image.width, image.height, UINT64_MAX);
    // The animation decoder reads stills too, as one frame.
    const WebPData data{unsigned_bytes(bytes), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    std::uint8_t* pixels = nullptr;
    int timestamp = 0;
    if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &pixels, &timestamp) == 0) {
        throw Error("the WebP is damaged or cut short");
    }
    image.rgba.assign(pixels, pixels + std::size_t{4} * image.width * image.height);
    return image;
}

}  // namespace bitsal::io
