#include "cli/stages_page.h"

#include <fmt/format.h>
#include <resolv.h>

#include "cli/terminal.h"

namespace bitsal::cli {
namespace {

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
:root { color-scheme: dark; }
body { margin: 0; background: #101115; color: #dfe2e8; font: 16px/1.5 system-ui, sans-serif; }
nav { position: fixed; inset: 0 auto 0 0; width: 9rem; padding: 1.5rem 1rem; overflow: auto; }
nav a { display: block; padding: .15rem .5rem; color: #9cc4ff; text-decoration: none; }
nav a:hover, nav a:focus { background: #262a33; }
main { max-width: 80rem; margin-left: 11rem; padding: 0 1.5rem 4rem 0; overflow-wrap: anywhere; }
h2 { margin: 0; padding-top: 2.5rem; font-size: 1.25rem; }
p { max-width: 50rem; margin: .5rem 0; }
img { display: block; width: auto; height: auto; max-width: 100%; max-height: 72vh; }
img, .key i { outline: 1px solid #3a3f4b; }
code, .source { color: #a9afbc; }
td { padding: .1rem 1rem .1rem 0; overflow-wrap: normal; }
td:nth-child(2) { text-align: right; font-variant-numeric: tabular-nums; }
meter { width: min(20rem, 25vw); }
.key { display: flex; flex-wrap: wrap; gap: .2rem 1.2rem; margin: .6rem 0; padding: 0; }
.key li { list-style: none; }
.key i { display: inline-block; width: .8em; height: .8em; margin-right: .4em; }
.mistake { color: #ffc857; }
@media (max-width: 50rem) {
  nav { position: static; display: flex; flex-wrap: wrap; width: auto; padding: .5rem; }
  main { margin: 0; padding: 0 1rem 2rem; }
}
</style>
)";

struct Narration {
    std::string_view source;
    std::string_view text;  ///< It may name the counts that `narrate` passes.
};

/// In the order of `Show`.
constexpr Narration narrations[] = {
    {"src/pipeline/vertex.h",
     "One matrix takes each vertex from its mesh's space to clip space, and the division by w puts "
     "it on the screen. This frame transformed {vertices} vertices."},
    {"src/pipeline/geometry.cpp",
     "Indices join the vertices into triangles. The scene has {triangles}, and nothing is hidden "
     "yet."},
    {"src/pipeline/cull.h",
     "Triangles are culled before they cost a pixel, and {binned} went on. Only one that "
     "crosses the near or the far plane, or reaches far past a side, has to be clipped: the "
     "rasterizer skips the rest of a triangle for free."},
    {"src/pipeline/bin.h",
     "Each survivor is listed under the tiles that its bounding box touches. From here on, this "
     "frame's {tiles} tiles share nothing, so threads draw them at once."},
    {"src/pipeline/raster.h",
     "Three edge functions decide which samples a triangle covers. Where several cover one pixel, "
     "all but the nearest are wasted work."},
    {"src/pipeline/depth.h",
     "The depth test keeps the nearest triangle at each sample. Only those are shaded, with "
     "whatever is transparent in front of them: {fragments} fragments in all."},
    {"src/pipeline/depth.h",
     "What the test compared is z / w, the one value that is linear on the screen. Here it is "
     "turned back into distance along the view axis."},
    {"include/bitsal/shading/interpolate.h",
     "Each pixel takes a weighted mean of its triangle's three normals, which the inverse "
     "transpose of the model matrix carries into the world."},
    {"include/bitsal/shading/interpolate.h",
     "The same weights give the place to read a texture. They are corrected for perspective, so "
     "the squares, eight to a unit, shrink with distance and stay straight."},
    {"include/bitsal/shading/texture.h",
     "The more texels lie between one pixel and the next, the smaller the copy of the texture that "
     "is read. Level 0 is the full size, and each next one is half as wide."},
    {"src/frame/shadow_cameras.cpp",
     "Before the camera, each light ran the same stages to find what is nearest to it. This frame "
     "drew {shadow_maps} of these maps."},
    {"src/shading/shadow_filter.cpp",
     "Each visible point is moved into the light's view. If the map holds something nearer, the "
     "point is in shadow."},
    {"src/passes/god_rays.h",
     "The same test, made at steps along each ray from the eye to the surface, adds up the light "
     "that the fog scatters."},
    {"src/pipeline/resolve.cpp",
     "A shader that divides by zero leaves a pixel that looks merely black or white. Here such "
     "pixels stand out from a gray copy of the picture."},
    {"src/pipeline/resolve.cpp",
     "Each sample is tone mapped, the samples of a pixel are averaged, and the result is encoded "
     "as 8-bit sRGB."},
};
static_assert(std::size(narrations) == static_cast<std::size_t>(Show::final) + 1);

std::string as_html(std::string_view text) {
    std::string html;
    for (const char letter : printable(text)) {
        const bool is_markup = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
        html += is_markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    return html;
}

std::string as_base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '\0');
    ::b64_ntop(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), text.data(),
               text.size() + 1);
    return text;
}

std::string narrate(std::string_view text, const StageCounts& counts) {
    return fmt::format(fmt::runtime(text), fmt::arg("vertices", counts.vertices),
                       fmt::arg("triangles", counts.triangles), fmt::arg("binned", counts.binned),
                       fmt::arg("tiles", counts.tiles), fmt::arg("fragments", counts.fragments),
                       fmt::arg("shadow_maps", counts.shadow_maps));
}

std::string count_table(const StageCounts& counts) {
    const std::pair<std::string_view, std::int64_t> rows[] = {
        {"Triangles in the scene", counts.triangles},
        {"In meshlets that may be seen", counts.assembled},
        {"&emsp;outside the frustum", counts.outside},
        {"&emsp;clipped", counts.clipped},
        {"&emsp;facing away", counts.facing_away},
        {"Rasterized", counts.binned}};
    std::string html = "<table>\n";
    for (const auto& [name, count] : rows) {
        html += fmt::format("<tr><td>{0}<td>{1}<td><meter value={1} max={2}></meter>\n", name,
                            count, counts.triangles);
    }
    return html + "</table>\n";
}

std::string stage_section(const StagePicture& picture, const Settings& settings,
                          const StageCounts& counts) {
    const auto index = static_cast<std::size_t>(picture.show);
    const auto& [show, name, description] = stage_pictures()[index];
    std::string key;
    for (const auto& [color, meaning] : picture.legend) {
        key += fmt::format(R"(<li><i style="background:#{:02x}{:02x}{:02x}"></i>{})", color.r,
                           color.g, color.b, as_html(meaning));
    }
    return fmt::format(R"(<section id="{name}">
<h2>{number}. {description}</h2>
<p>{text}</p>
<img alt="{description}" width="{width}" height="{height}" src="data:image/png;base64,{png}">
<ul class="key">{key}</ul>
<p class="source"><code>--show {name}</code> &middot; Read <code>{source}</code></p>
</section>
)",
                       fmt::arg("name", name), fmt::arg("number", index + 1),
                       fmt::arg("description", description),
                       fmt::arg("text", narrate(narrations[index].text, counts)),
                       fmt::arg("width", settings.width), fmt::arg("height", settings.height),
                       fmt::arg("png", as_base64(picture.png)), fmt::arg("key", key),
                       fmt::arg("source", narrations[index].source));
}

}  // namespace

std::string stages_page(std::string_view title, const Settings& settings, const StageCounts& counts,
                        const std::vector<StagePicture>& pictures) {
    std::string html =
        fmt::format("{}<title>{}: the stages</title>\n<nav>\n", page_head, as_html(title));
    for (const StagePicture& picture : pictures) {
        html += fmt::format("<a href=\"#{0}\">{0}</a>\n",
                            stage_pictures()[static_cast<std::size_t>(picture.show)].name);
    }
    html +=
        fmt::format("</nav>\n<main>\n<h1>One frame of {}, stage by stage</h1>\n", as_html(title));
    for (const auto& [mistake, name, description] : classic_mistakes()) {
        if (settings.mistakes.contains(mistake)) {
            html += fmt::format("<p class=\"mistake\">Mistake <code>{}</code>: {}.</p>\n", name,
                                description);
        }
    }
    html += count_table(counts);
    for (const StagePicture& picture : pictures) {
        html += stage_section(picture, settings, counts);
    }
    return html + "</main>\n</html>\n";
}

}  // namespace bitsal::cli
