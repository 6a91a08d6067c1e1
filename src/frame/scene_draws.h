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
        const BoundPass* pass;
        int instance;
    };

    /// Lists the draws in the scene's order, and asks `assets` for their meshes.
    void collect(const Scene& scene, const Pose& pose, Materials& materials, Assets& assets,
                 Workers& workers);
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
    /// A part of a node. It has a draw for each pass of each instance.
    struct Group {
        const Part* part = nullptr;
        const PreparedMesh* prepared = nullptr;
        std::span<const BoundPass> passes;
        const PosedSkin* skin = nullptr;
        std::size_t first_draw = 0;
        NodeId node = 0;
        bool is_posed = false;  ///< By a skin or by morphs.
    };

    std::size_t list_groups(const Scene& scene, const Pose& pose, Materials& materials,
                            Assets& assets);
    void fill_draws(const Scene& scene, const Pose& pose, std::size_t first, std::size_t end);
    void give_own_vertices(const Group& group, std::size_t end, const Pose& pose);
    void measure(Workers& workers, bool moved);

    std::vector<Group> groups_;
    std::vector<Source> sources_;
    std::deque<OwnVertices> own_pool_;
    std::map<const Skin*, PosedSkin> skins_;
    bool has_blending_ = false;
};

}  // namespace bitsal
