// The page that `bitsal stages` writes. It needs no other file, and runs no script.
#pragma once

#include <bitsal/renderer.h>

#include <string>
#include <vector>

namespace bitsal::cli {

struct StagePicture {
    Show show = Show::final;
    std::string png;
    std::vector<Swatch> legend;
};

/// `title` may be any text.
std::string stages_page(std::string_view title, const Settings& settings, const StageCounts& counts,
                        const std::vector<StagePicture>& pictures);

}  // namespace bitsal::cli
