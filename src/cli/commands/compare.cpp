#include <bitsal/image_file.h>
#include <fmt/core.h>

#include <cmath>
#include <future>

#include "cli/difference.h"
#include "cli/json.h"
#include "cli/output.h"

namespace bitsal::cli {
namespace {

/// How much difference passes. By default, none.
struct Allowance {
    double tolerance;
    std::optional<double> pixels;
    bool as_percentage = false;
    std::optional<double> psnr;

    explicit Allowance(const Arguments& arguments)
        : tolerance(arguments.number("--tolerance", {0, 255}).value_or(0)),
          psnr(arguments.number("--min-psnr", {.min = 0})) {
        if (std::optional<std::string> text = arguments.last("--max-pixels")) {
            as_percentage = text->ends_with('%');
            text->resize(text->size() - (as_percentage ? 1 : 0));
            const FieldInfo form = as_percentage
                                       ? FieldInfo{.range = {0, 100}}
                                       : FieldInfo{.type = FieldType::integer, .range = {.min = 0}};
            pixels = std::get<double>(parse_option("--max-pixels", form, *text));
        }
        // Asking for a PSNR alone means that any number of pixels may be a little off.
        if (!pixels && (!psnr || arguments.has("--tolerance"))) {
            pixels = 0;
        }
    }

    bool passes(const Difference& difference, double total) const {
        const double differing =
            as_percentage ? 100.0 * difference.pixels / total : difference.pixels;
        return differing <= pixels.value_or(total) && (!psnr || difference.psnr >= *psnr);
    }
};

struct Verdict {
    bool match = false;
    std::string text;
    Json details;
};

Verdict judge_pictures(const auto& a, const auto& b, const Allowance& allowance) {
    const Difference difference = measure_difference(a, b, allowance.tolerance);
    const double total = 1.0 * a.width * a.height;
    const PixelRegion& worst = difference.worst;
    Verdict verdict{allowance.passes(difference, total), "identical\n"};
    verdict.details = {{"differing_pixels", difference.pixels},
                       {"max_difference", difference.largest},
                       {"psnr", difference.psnr},
                       {"worst_region", nullptr}};
    if (difference.largest > 0) {
        verdict.text = fmt::format(
            "{}: {} of {} pixels ({:.3g}%) are off by more than {:g}\n"
            "largest difference {:.4g} of 255, PSNR {:.2f} dB\n",
            verdict.match ? "close enough" : "different", difference.pixels, total,
            100 * difference.pixels / total, allowance.tolerance, difference.largest,
            difference.psnr);
    }
    if (difference.pixels > 0) {
        verdict.text += fmt::format("worst region {}x{} at {},{}\n", worst.width, worst.height,
                                    worst.x, worst.y);
        verdict.details["worst_region"] = {
            {"x", worst.x}, {"y", worst.y}, {"width", worst.width}, {"height", worst.height}};
    }
    return verdict;
}

template <class Picture>
Status compare_files(const Arguments& arguments, const std::vector<std::filesystem::path>& paths,
                     Picture (*read)(const std::filesystem::path&)) {
    const Allowance allowance(arguments);
    const std::optional<OutputFile> picture = png_output(arguments, "--diff");
    if (picture) {
        picture->protect(paths);
    }
    std::future<Picture> second = std::async(read, paths[1]);
    const Picture a = read(paths[0]);
    const Picture b = second.get();

    Verdict verdict{
        false,
        fmt::format("different sizes: {}x{} and {}x{}\n", a.width, a.height, b.width, b.height),
        Json::object()};
    if (a.width == b.width && a.height == b.height) {
        verdict = judge_pictures(a, b, allowance);
        if (picture) {
            picture->write(encode_png(difference_picture(a, b, allowance.tolerance)));
        }
    }
    if (arguments.has("--json")) {
        Json report{{"match", verdict.match},
                    {"sizes", {{a.width, a.height}, {b.width, b.height}}}};
        report.update(verdict.details);
        print_json(report);
    } else if (!picture || !picture->is_standard_output()) {
        print(verdict.text);
    }
    return verdict.match ? Status::done : Status::different;
}

Status run_compare(const Arguments& arguments) {
    const std::vector<std::filesystem::path> paths{*arguments.last("A"), *arguments.last("B")};
    const bool is_exr = has_extension(paths[0], Format::exr);
    if (is_exr != has_extension(paths[1], Format::exr)) {
        throw Error(fmt::format(
            "{} and {}: an .exr holds linear light, so it can be compared only with another .exr",
            paths[0].string(), paths[1].string()));
    }
    return is_exr ? compare_files(arguments, paths, read_exr)
                  : compare_files(arguments, paths, read_image16);
}

const Registration compare_registration([] {
    return Command{
        .name = "compare",
        .summary = "Check a picture against a golden one",
        .rank = 60,
        .groups = {{"Options",
                    {{"A", "FILE", "A PNG, JPEG, WebP, TGA, BMP or OpenEXR"},
                     {"B", "FILE", "The picture to compare it with"},
                     {"--tolerance", "LEVELS", "A channel may be off by this much, out of 255"},
                     {"--max-pixels", "N|P%", "This many pixels may pass the tolerance"},
                     {"--min-psnr", "DB", "The PSNR must reach this"},
                     {"--diff", "FILE.png", "Write a picture of where they differ"},
                     json_option()}}},
        .footer = "The status is 0 if they match, and 1 if not. With no options, a match is exact.",
        .run = run_compare};
});

}  // namespace
}  // namespace bitsal::cli
