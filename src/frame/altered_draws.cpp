#include "frame/altered_draws.h"

#include <unordered_map>

#include "frame/scene_draws.h"

namespace bitsal {
namespace {

template <class T>
void change_shared(pipeline::DrawList& list, const T* pipeline::Draw::*member,
                   std::deque<T>& copies, const std::function<void(T&)>& change) {
    std::unordered_map<const T*, T*> copy_of;
    for (pipeline::Draw& draw : list.draws) {
        T*& copy = copy_of[draw.*member];
        if (copy == nullptr) {
            copy = &copies.emplace_back(*(draw.*member));
            change(*copy);
        }
        draw.*member = copy;
    }
}

}  // namespace

void make_opaque(pipeline::PassState& pass) {
    pass.blend = Blend::opaque;
    pass.depth_compare = DepthCompare::nearer;
    pass.depth_write = true;
}

pipeline::Geometry& AlteredDraws::own_geometry(pipeline::Draw& draw) {
    draw.geometry = &geometries_.emplace_back(*draw.geometry);
    return geometries_.back();
}

pipeline::PassState& AlteredDraws::own_pass(pipeline::Draw& draw) {
    draw.pass = &passes_.emplace_back(*draw.pass);
    return passes_.back();
}

void AlteredDraws::change_geometries(const std::function<void(pipeline::Geometry&)>& change) {
    change_shared(list, &pipeline::Draw::geometry, geometries_, change);
    number_draws(list);
}

void AlteredDraws::change_passes(const std::function<void(pipeline::PassState&)>& change) {
    change_shared(list, &pipeline::Draw::pass, passes_, change);
}

void AlteredDraws::keep_triangles(const std::function<bool(std::int32_t)>& keeps) {
    for (pipeline::Draw& draw : list.draws) {
        int kept = 0;
        for (std::int32_t id = draw.first_id; id < draw.end_id(); ++id) {
            kept += keeps(id) ? 1 : 0;
        }
        if (kept == draw.geometry->primitive_count) {
            continue;
        }
        pipeline::Meshlets& meshlets = own_geometry(draw).meshlets;
        if (kept == 0) {
            meshlets.list = {};
            continue;
        }
        std::vector<std::int32_t> corners;
        std::vector<std::int32_t> numbers;
        const std::span<pipeline::Meshlet> own = store(meshlets.list);
        for (pipeline::Meshlet& meshlet : own) {
            const auto first = static_cast<std::int32_t>(corners.size());
            for (int index = 0; index < meshlet.triangle_count; ++index) {
                const int at = meshlet.first_triangle + index;
                if (keeps(draw.first_id + meshlets.triangle_numbers[at])) {
                    corners.push_back(meshlets.corners[at]);
                    numbers.push_back(meshlets.triangle_numbers[at]);
                }
            }
            meshlet.first_triangle = first;
            meshlet.triangle_count = static_cast<std::int32_t>(corners.size()) - first;
        }
        meshlets.list = own;
        meshlets.corners = store<std::int32_t>(corners).data();
        meshlets.triangle_numbers = store<std::int32_t>(numbers).data();
    }
    number_draws(list);
}

void AlteredDraws::keep_first_triangles(std::int64_t count) {
    for (const pipeline::Draw& draw : list.draws) {
        if (count < draw.geometry->primitive_count) {
            keep_triangles([end = draw.first_id + count](std::int32_t id) { return id < end; });
            return;
        }
        count -= draw.geometry->primitive_count;
    }
}

}  // namespace bitsal
