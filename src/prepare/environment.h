#pragma once

#include <bitsal/settings.h>
#include <bitsal/shading/data.h>

#include "support/buffer.h"
#include "support/parallel.h"

namespace bitsal {

/// The light from all around, in the form that shaders read. It is kept until its source changes.
class EnvironmentLight {
public:
    /// From `settings.environment`, or else from the studio at this brightness.
    const shading::Environment& prepare(const Settings& settings, float studio_brightness,
                                        Workers& workers);

private:
    struct Source {
        std::shared_ptr<const FloatImage> picture;
        UpAxis up = UpAxis::y;
        float studio_brightness = 0;

        bool operator==(const Source&) const = default;
    };

    std::optional<Source> source_;
    shading::Environment environment_;
    Buffer<std::uint32_t> cells_;
};

}  // namespace bitsal
