#include <bitsal/image_file.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "catch.h"
#include "cli/workspace.h"

namespace bitsal::test {

TEST_CASE_METHOD(Workspace, "compare measures a known difference") {
    Image image{100, 50, std::vector<std::uint8_t>(4 * 100 * 50, 255)};
    write_png(path("a.png"), image);
    const auto darken = [&](int x, int y, int levels) { image.rgba[4 * (100 * y + x)] -= levels; };
    darken(1, 1, 2);
    darken(70, 40, 10);
    darken(72, 41, 10);
    write_png(path("b.png"), image);

    CHECK(succeed("bitsal compare a.png a.png") == "identical\n");
    const Outcome outcome = shell("bitsal compare a.png b.png --json --diff d.png");
    CHECK(outcome.status == 1);
    const auto report = nlohmann::json::parse(outcome.out);
    CHECK(report["match"] == false);
    CHECK(report["differing_pixels"] == 3);
    CHECK(report["max_difference"] == 10);
    CHECK(report["worst_region"] ==
          nlohmann::json{{"x", 70}, {"y", 40}, {"width", 3}, {"height", 2}});
    const double psnr = 10 * std::log10(255.0 * 255 / ((4.0 + 100 + 100) / (3 * 5000)));  // 66.8
    CHECK_THAT(report["psnr"].get<double>(), WithinAbs(psnr, 1e-9));
    CHECK(pixel_at(picture("d.png"), 70, 40) == std::vector{255, 10, 0, 255});
    CHECK(pixel_at(picture("d.png"), 0, 0) == std::vector{85, 85, 85, 255});

    const std::vector<std::pair<std::string, int>> statuses{{"--tolerance 9", 1},
                                                            {"--tolerance 10", 0},
                                                            {"--max-pixels 2", 1},
                                                            {"--max-pixels 3", 0},
                                                            {"--max-pixels 0.05%", 1},
                                                            {"--max-pixels 0.06%", 0},
                                                            {"--min-psnr 67", 1},
                                                            {"--min-psnr 66", 0},
                                                            {"--tolerance 2 --max-pixels 2", 0},
                                                            {"--tolerance 2 --min-psnr 66", 1}};
    for (const auto& [words, status] : statuses) {
        INFO(words);
        CHECK(shell("bitsal compare a.png b.png " + words).status == status);
    }
    refuse("bitsal compare a.png absent.png", {"absent.png"});
    refuse("bitsal compare a.png quads.bin", {"quads.bin"});
    refuse("bitsal compare a.png b.png --diff b.png", {"b.png"});
}

TEST_CASE_METHOD(Workspace,
                 "compare sees size, alpha and the sixteenth bit, but not hidden color") {
    const auto status_of = [&](const FloatImage& a, const FloatImage& b) {
        write("a.png", encode_png16(a));
        write("b.png", encode_png16(b));
        return shell("bitsal compare a.png b.png").status;
    };
    CHECK(status_of({2, 1, 1, {1, 1}}, {1, 2, 1, {1, 1}}) == 1);
    CHECK(status_of({1, 1, 1, {1}}, {1, 1, 1, {65534.0f / 65535}}) == 1);
    CHECK(status_of({1, 1, 1, {1}}, {1, 1, 4, {1, 1, 1, 1}}) == 0);
    CHECK(status_of({1, 1, 4, {1, 1, 1, 0.5f}}, {1, 1, 4, {1, 1, 1, 1}}) == 1);
    CHECK(status_of({1, 1, 4, {1, 0, 0, 0}}, {1, 1, 4, {0, 1, 0, 0}}) == 0);
}

TEST_CASE_METHOD(Workspace, "compare measures OpenEXR values as they are stored") {
    const auto outcome_of = [&](const FloatImage& a, const FloatImage& b, const char* flags = "") {
        write("a.exr", encode_exr(a));
        write("b.EXR", encode_exr(b));
        return shell(std::string("bitsal compare a.exr b.EXR ") + flags);
    };
    const auto gray = [](float value) { return FloatImage{1, 1, 1, {value}}; };
    CHECK(outcome_of(gray(100), gray(std::nextafter(100.0f, 0.0f))).status == 1);
    CHECK(outcome_of(gray(100), {1, 1, 4, {100, 100, 100, 1}}).status == 0);
    CHECK(outcome_of({1, 1, 3, {1, 2, 3}}, {1, 1, 4, {1, 2, 3, 1}}).status == 0);
    CHECK(outcome_of({1, 1, 3, {1, 2, 3}}, {1, 1, 4, {1, 2, 3, 0.5f}}).status == 1);
    CHECK(outcome_of({1, 1, 4, {1, 0, 0, 0}}, {1, 1, 4, {0, 1, 0, 0}}).status == 1);
    for (const float odd : {NAN, INFINITY}) {
        CHECK(outcome_of(gray(odd), gray(odd)).out == "identical\n");
        for (const float number : {0.0f, 65504.0f}) {
            CHECK(outcome_of(gray(odd), gray(number), "--tolerance 255 --diff d.png").status == 1);
            CHECK(pixel_at(picture("d.png"), 0, 0) == std::vector{255, 255, 0, 255});
        }
    }
    // A PSNR below 0 fails nothing that did not ask for one.
    CHECK(outcome_of(gray(0), gray(9), "--max-pixels 1").status == 0);

    const auto report = nlohmann::json::parse(
        outcome_of({2, 1, 1, {7, 7}}, {2, 1, 1, {7, 7.25f}}, "--json --diff d.png").out);
    CHECK(report["differing_pixels"] == 1);
    CHECK(report["max_difference"] == 63.75);
    CHECK_THAT(report["psnr"].get<double>(), WithinAbs(10 * std::log10(32.0), 1e-9));
    CHECK(picture("d.png").rgba == std::vector<std::uint8_t>{85, 85, 85, 255, 255, 63, 0, 255});

    refuse("bitsal compare a.exr d.png", {"a.exr", "d.png", "linear"});
    write("c.exr", read("d.png"));
    refuse("bitsal compare a.exr c.exr", {"c.exr", "not an OpenEXR"});
}

}  // namespace bitsal::test
