// What a picture is of: the scene, less its strays. A stray is a vertex or a speck that lies far
// beyond all else, as scans and damaged files have. It is drawn, but a depth range or a shadow map
// that was stretched to hold it would be too coarse for the rest.
#pragma once

#include <bitsal/renderer.h>

#include "frame/scene_draws.h"

namespace bitsal {

class Subject {
public:
    /// It needs the camera's place and lens, but not its depth range.
    Subject(const SceneDraws& scene, const FrameCamera& camera);

    /// In world space. Empty if the whole draw is a stray.
    const Bounds& box_of(std::size_t draw) const {
        return (has_strays() ? trimmed_ : draws.draw_bounds)[draw];
    }
    bool has_strays() const { return !trimmed_.empty(); }
    bool has_strays(std::size_t draw) const {
        return box_of(draw).size() != draws.draw_bounds[draw].size();
    }

    /// The subject's box in a view, drawn out along z toward the strays as far as precision allows.
    Bounds depth_range(const glm::dmat4& view_from_world) const;

    const SceneDraws& draws;
    Bounds bounds;

private:
    class Viewpoint;

    void trim_draws(const Viewpoint& viewpoint);
    void drop_specks(const Viewpoint& viewpoint);
    void trim(std::size_t draw, const Bounds& box);

    std::vector<Bounds> trimmed_;  ///< For each draw, or empty.
};

}  // namespace bitsal
