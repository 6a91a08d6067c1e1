// A copy of a frame's draws, to be changed for one view of them. Stage pictures, mistakes and
// partial frames all work this way: the stages stay as they are, and their input differs.
#pragma once

#include <deque>
#include <functional>

#include "pipeline/draws.h"
#include "support/buffer.h"

namespace bitsal {

/// So that the nearest surface is drawn, and nothing else.
void make_opaque(pipeline::PassState& pass);

/// It owns what the changed draws point to, and shares the rest with the original.
class AlteredDraws {
public:
    explicit AlteredDraws(pipeline::DrawList original) : list(std::move(original)) {}

    /// Each gives the draw a copy of its own, to be changed.
    pipeline::Geometry& own_geometry(pipeline::Draw& draw);
    pipeline::PassState& own_pass(pipeline::Draw& draw);

    /// Each calls `change` once for a copy of all that several draws share.
    void change_geometries(const std::function<void(pipeline::Geometry&)>& change);
    void change_passes(const std::function<void(pipeline::PassState&)>& change);

    /// Ids stay as they are.
    void keep_triangles(const std::function<bool(std::int32_t id)>& keeps);
    void keep_first_triangles(std::int64_t count);

    /// A copy that the pipeline can read, and that lives as long as this does.
    template <class T>
    std::span<T> store(std::span<const T> values) {
        const auto buffer = std::make_shared<Buffer<T>>(values.size());
        std::copy(values.begin(), values.end(), buffer->data());
        buffers_.push_back(buffer);
        return {buffer->data(), values.size()};
    }

    pipeline::DrawList list;

private:
    std::deque<pipeline::Geometry> geometries_;
    std::deque<pipeline::PassState> passes_;
    std::vector<std::shared_ptr<void>> buffers_;
};

}  // namespace bitsal
