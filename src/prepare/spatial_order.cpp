#include "prepare/spatial_order.h"

#include <bitsal/bounds.h>

#include <array>
#include <utility>

#include "prepare/vectors.h"
#include "support/runs.h"

namespace bitsal {
namespace {

constexpr std::size_t sorting_run = 1 << 16;

/// Spreads 10 bits out to every third place.
std::uint32_t spread_bits(std::uint32_t x) {
    x = (x | x << 16) & 0x030000ff;
    x = (x | x << 8) & 0x0300f00f;
    x = (x | x << 4) & 0x030c30c3;
    return (x | x << 2) & 0x09249249;
}

Bounds box_of_finite(std::span<const shading::PackedVertex> vertices, Workers& workers) {
    std::vector<Bounds> boxes(run_count(vertices.size(), sorting_run));
    for_each_run(workers, vertices.size(), sorting_run, [&](std::size_t first, std::size_t end) {
        Bounds box;
        for (std::size_t vertex = first; vertex < end; ++vertex) {
            if (const glm::vec3 position = to_glm(vertices[vertex].position); is_finite(position)) {
                box.add(glm::dvec3(position));
            }
        }
        boxes[first / sorting_run] = box;
    });
    Bounds whole;
    for (const Bounds& box : boxes) {
        whole.add(box);
    }
    return whole;
}

/// One pass of a radix sort, on ten bits of the place. Each run counts its digits, and the sums
/// of those counts tell it where to write, so the runs need not wait for each other.
void sort_by_digit(const Buffer<PlacedPrimitive>& from, const Buffer<PlacedPrimitive>& to,
                   int shift, Workers& workers) {
    constexpr std::size_t digits = 1024;
    const auto digit_of = [&](std::size_t index) { return (from[index].place >> shift) % digits; };
    std::vector<std::array<std::uint32_t, digits>> next(run_count(from.size(), sorting_run));
    for_each_run(workers, from.size(), sorting_run, [&](std::size_t first, std::size_t end) {
        auto& counts = next[first / sorting_run];
        for (std::size_t index = first; index < end; ++index) {
            ++counts[digit_of(index)];
        }
    });
    std::uint32_t total = 0;
    for (std::size_t digit = 0; digit < digits; ++digit) {
        for (auto& counts : next) {
            total += std::exchange(counts[digit], total);
        }
    }
    for_each_run(workers, from.size(), sorting_run, [&](std::size_t first, std::size_t end) {
        auto& places = next[first / sorting_run];
        for (std::size_t index = first; index < end; ++index) {
            to[places[digit_of(index)]++] = from[index];
        }
    });
}

}  // namespace

Buffer<PlacedPrimitive> spatial_order(const pipeline::Geometry& geometry, std::size_t vertex_count,
                                      Workers& workers) {
    const Bounds box = box_of_finite({geometry.vertices.packed, vertex_count}, workers);
    const glm::vec3 low(box.min);
    const auto scale =
        static_cast<float>(1023 / std::max({box.size().x, box.size().y, box.size().z, 1e-30}));
    Buffer<PlacedPrimitive> order(geometry.primitive_count);
    for_each_run(workers, order.size(), sorting_run, [&](std::size_t first, std::size_t end) {
        for (std::size_t primitive = first; primitive < end; ++primitive) {
            const auto corner = [&](int index) {
                return to_glm(
                    geometry.vertices.packed[geometry.corners[3 * primitive + index]].position);
            };
            const glm::vec3 cell = ((corner(0) + corner(1) + corner(2)) * (1.0f / 3) - low) * scale;
            const auto bits = [](float x) {
                return spread_bits(x > 0 ? static_cast<std::uint32_t>(std::min(x, 1023.0f)) : 0);
            };
            order[primitive] = {bits(cell.x) | bits(cell.y) << 1 | bits(cell.z) << 2,
                                static_cast<std::int32_t>(primitive)};
        }
    });
    Buffer<PlacedPrimitive> sorted(order.size());
    for (const int shift : {0, 10, 20}) {
        sort_by_digit(order, sorted, shift, workers);
        std::swap(order, sorted);
    }
    return order;
}

}  // namespace bitsal
