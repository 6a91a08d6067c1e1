#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>
#include <unordered_map>

#include "io/geometry.h"
#include "io/polygon.h"

namespace bitsal::io {
namespace {

/// Zero for a vector that has no direction.
glm::dvec3 direction_of(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vector * (1 / length) : glm::dvec3(0);
}

/// Exporters write zero or NaN for the normals that they could not work out.
void forget_unusable_normals(Geometry& geometry) {
    for (glm::vec3& normal : geometry.normals) {
        normal = direction_of(normal);
    }
    if (std::ranges::count(geometry.normals, glm::vec3(0)) == 0) {
        return;
    }
    for (Batch& batch : geometry.batches) {
        for (std::uint32_t& normal : batch.corners.normals) {
            if (normal != no_index && geometry.normals[normal] == glm::vec3(0)) {
                normal = no_index;
            }
        }
    }
}

/// A smooth normal is the sum of the face normals around it, each weighted by the face's angle
/// there, so it does not depend on how the faces were divided (Thurmer and Wuthrich, 1998).
class NormalMaker {
public:
    explicit NormalMaker(Geometry& geometry) : geometry_(geometry) {}

    /// Fills in the missing `normals` of one face.
    void add(std::span<const std::uint32_t> positions, std::span<std::uint32_t> normals,
             std::uint32_t group) {
        points_.clear();
        for (const std::uint32_t position : positions) {
            points_.push_back(geometry_.positions[position]);
        }
        const glm::dvec3 facing = direction_of(area_vector(points_));
        const std::uint32_t flat = group == 0 ? append(facing) : no_index;
        glm::dvec3 incoming = direction_of(points_.front() - points_.back());
        for (std::size_t i = 0; i < normals.size(); ++i) {
            const glm::dvec3 outgoing =
                direction_of(points_[(i + 1) % points_.size()] - points_[i]);
            if (normals[i] == no_index && group == 0) {
                normals[i] = flat;
            } else if (normals[i] == no_index) {
                normals[i] = shared_normal(positions[i], group);
                geometry_.normals[normals[i]] += facing * angle(-glm::dot(incoming, outgoing));
            }
            incoming = outgoing;
        }
    }

private:
    struct Shared {
        std::uint32_t group = 0;
        std::uint32_t normal = no_index;
    };

    /// The arc cosine within 0.0001 (Abramowitz and Stegun 4.4.45). The C library's may differ
    /// from one CPU to the next.
    static double angle(double cosine) {
        const double x = std::min(std::abs(cosine), 1.0);
        const double acute =
            std::sqrt(1 - x) * (1.5707288 + x * (-0.2121144 + x * (0.0742610 - x * 0.0187293)));
        return cosine < 0 ? std::numbers::pi - acute : acute;
    }

    std::uint32_t append(const glm::vec3& normal) {
        geometry_.normals.push_back(normal);
        return geometry_.normals.size() - 1;
    }

    /// Most positions are in one group, which an array finds faster than a hash table.
    std::uint32_t shared_normal(std::uint32_t position, std::uint32_t group) {
        first_groups_.resize(geometry_.positions.size());
        Shared* shared = &first_groups_[position];
        if (shared->group != 0 && shared->group != group) {
            shared = &other_groups_[std::uint64_t{group} << 32 | position];
        }
        if (shared->group == 0) {
            *shared = {group, append(glm::vec3(0))};
        }
        return shared->normal;
    }

    Geometry& geometry_;
    std::vector<glm::dvec3> points_;
    std::vector<Shared> first_groups_;
    std::unordered_map<std::uint64_t, Shared> other_groups_;
};

bool is_no_index(std::uint32_t index) { return index == no_index; }

bool is_flat_throughout(const Batch& batch) {
    const auto is_flat = [](const Batch::Run& run) { return run.face.smoothing_group == 0; };
    return std::ranges::all_of(batch.runs, is_flat) &&
           std::ranges::all_of(batch.corners.normals, is_no_index);
}

}  // namespace

void complete_normals(Geometry& geometry) {
    forget_unusable_normals(geometry);
    const std::size_t given = geometry.normals.size();
    NormalMaker maker(geometry);
    for (Batch& batch : geometry.batches) {
        if (batch.topology != Topology::triangles || is_flat_throughout(batch)) {
            continue;
        }
        batch.corners.normals.resize(batch.corners.size(), no_index);
        batch.for_each_face([&](const Face& face, std::size_t first) {
            const auto normals = std::span(batch.corners.normals).subspan(first, face.corners);
            if (std::ranges::any_of(normals, is_no_index)) {
                maker.add(std::span(batch.corners.positions).subspan(first, face.corners), normals,
                          face.smoothing_group);
            }
        });
    }
    for (glm::vec3& normal : std::span(geometry.normals).subspan(given)) {
        normal = direction_of(normal);
        // Faces without area, or back to back, leave no direction.
        if (normal == glm::vec3(0)) {
            normal.y = 1;
        }
    }
}

}  // namespace bitsal::io
