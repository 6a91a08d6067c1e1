#include "inspect/excerpt.h"

namespace bitsal::inspect {

Excerpt::Excerpt(const Renderer::State& frame, std::span<const std::int32_t> ids,
                 const std::string& simd)
    : view(frame.view) {
    view.draws = &list_;
    for (const std::int32_t id : ids) {
        const int index = size();
        pipeline::Draw draw = frame.view.draws->draw_of(id);
        const std::int32_t number = id - draw.first_id;
        Triangle& own = triangles_.emplace_back(Triangle{*draw.pass, *draw.geometry});
        for (pipeline::BoundShader* shader :
             {&own.pass.surface, &own.pass.alpha_test, &own.pass.cutout}) {
            *shader = frame.materials->in_build(*shader, simd);
        }

        own.meshlet = {0, 3, 0, own.geometry.topology == Topology::triangles ? 1 : 2};
        constexpr float endless = std::numeric_limits<float>::infinity();
        own.bounds[0] = {.radius = endless, .reach = {endless, endless, endless}};
        own.corners[0] = 0 | 1 << 8 | 2 << 16;
        own.corners[1] = own.corners[0] | pipeline::Meshlets::second_half;
        own.numbers[0] = own.numbers[1] = number;
        own.geometry.meshlets = {.list = {&own.meshlet, 1},
                                 .bounds = own.bounds,
                                 .position = {own.position[0], own.position[1], own.position[2]},
                                 .corners = own.corners,
                                 .triangle_numbers = own.numbers};
        for (int corner = 0; corner < 3; ++corner) {
            set_corner(index, corner, own.geometry.corners[std::size_t{3} * number + corner]);
        }

        draw.geometry = &own.geometry;
        draw.pass = &own.pass;
        own.geometry.primitive_count = number + 1;
        list_.draws.push_back(draw);
    }
    number_draws(list_);
}

void Excerpt::set_corner(int triangle, int corner, std::int32_t vertex) {
    Triangle& own = triangles_[triangle];
    const shading::Float3& position = own.geometry.vertices.packed[vertex].position;
    own.position[0][corner] = position.x;
    own.position[1][corner] = position.y;
    own.position[2][corner] = position.z;
}

}  // namespace bitsal::inspect
