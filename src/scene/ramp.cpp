#include <bitsal/error.h>
#include <bitsal/ramp.h>

#include <algorithm>
#include <glm/common.hpp>

namespace bitsal {

glm::vec4 Ramp::at(double place) const {
    if (colors.empty() || (!stops.empty() && stops.size() != colors.size())) {
        throw Error("a ramp needs at least one color, and one stop for each color or none");
    }
    const auto last = static_cast<double>(colors.size() - 1);
    double index = place * last;
    if (!stops.empty()) {
        const auto after = std::ranges::upper_bound(stops, place);
        index = static_cast<double>(after - stops.begin()) - 1;
        if (after != stops.begin() && after != stops.end()) {
            index += (place - after[-1]) / (after[0] - after[-1]);
        }
    }
    index = index > 0 ? std::min(index, last) : 0;
    const auto before = static_cast<std::size_t>(index);
    return glm::mix(colors[before], colors[std::min(before + 1, colors.size() - 1)],
                    static_cast<float>(glm::fract(index)));
}

}  // namespace bitsal
