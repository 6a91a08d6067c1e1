// From a scene's nodes to the pipeline's list of draws: one for each pass of each part of each
// instance.
#pragma once

#include <deque>

#include "frame/own_vertices.h"

namespace bitsal {

/// Gives each draw its first id and its first meshlet.
void number_draws(pipeline::DrawList& list);

class SceneDraws {
public:
    /// Where a draw came from.
    struct Source {
        const Part* part;
        const PreparedMesh* prepared;
        OwnVertices* own;  ///< Null if it shares the mesh's vertices.
        int instance;
        int pass;
    };

    /// Lists the draws in the scene's order, and asks `assets` for their meshes.
    void collect(const Scene& scene, const Pose& pose, Materials& materials, Assets& assets);
    /// Once the assets are prepared: skins, morphs, deforms and measures.
    void place(const shading::Lighting& lighting, Workers& workers);
    /// Puts blended draws last, from far to near, and gives every triangle its id.
    void order(const glm::dmat4& view_from_world);

    const Source& source(std::size_t draw) const { return sources_[draw]; }

    pipeline::DrawList list;
    std::vector<Bounds> draw_bounds;  ///< In world space, for each of `list.draws`.
    Bounds bounds;
    /// What shaders take for (0, 0, 0). It is not zero only for a scene so far from there that
    /// floats would be too coarse.
    glm::dvec3 origin{0.0};
    std::vector<OwnVertices*> own_vertices;

private:
    void add_part(NodeId id, const Part& part, std::span<const glm::dmat4> places, MeshPose pose,
                  Materials& materials, Assets& assets);
    void measure(Workers& workers, bool moved);

    std::vector<Source> sources_;
    std::deque<OwnVertices> own_pool_;
    std::map<const Skin*, PosedSkin> skins_;
};

}  // namespace bitsal
