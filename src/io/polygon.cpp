// A convex polygon is a fan. Any other is cut up by ear clipping: a convex corner whose triangle
// holds no other corner is an ear, and cutting it off leaves a smaller polygon (Meisters, 1975).
#include "io/polygon.h"

#include <bitsal/error.h>

#include <algorithm>
#include <deque>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <limits>
#include <numeric>

namespace bitsal::io {
namespace {

/// Positive where the path a, b, c turns left.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

bool is_convex(std::span<const glm::dvec3> corners, const glm::dvec3& normal) {
    glm::dvec3 from = corners.back();
    glm::dvec3 edge = from - corners[corners.size() - 2];
    for (const glm::dvec3& to : corners) {
        if (glm::dot(glm::cross(edge, to - from), normal) <= 0) {
            return false;
        }
        edge = to - from;
        from = to;
    }
    return true;
}

class EarClipper {
public:
    /// Flattens the polygon along its normal's largest axis, so that it runs counter-clockwise.
    EarClipper(std::span<const glm::dvec3> corners, const glm::dvec3& normal)
        : tree_(corners.size()),
          boxes_(corners.size()),
          steps_left_(steps_a_corner * corners.size()) {
        const glm::dvec3 size = glm::abs(normal);
        const int flatter = size.x > size.y ? 0 : 1;
        const int axis = size[flatter] > size.z ? flatter : 2;
        const int x = (axis + (normal[axis] > 0 ? 1 : 2)) % 3;
        const int y = 3 - axis - x;
        const auto count = static_cast<std::uint32_t>(corners.size());
        for (std::uint32_t i = 0; i < count; ++i) {
            ring_.push_back(
                {{corners[i][x], corners[i][y]}, (i + count - 1) % count, (i + 1) % count});
        }
        std::iota(tree_.begin(), tree_.end(), 0);
        build_tree(tree_);
    }

    void clip(std::vector<std::uint32_t>& triangles) {
        // A cut changes only whether its two neighbors are ears. A polygon that touches itself may
        // need a second look at the rest, and one that crosses itself may have no ear at all.
        int full_looks = 4;
        for (std::size_t left = ring_.size(); left > 2;) {
            if (waiting_.empty() && full_looks-- > 0) {
                for (std::size_t i = 0; i < left; ++i, alive_ = ring_[alive_].next) {
                    enqueue(alive_);
                }
            }
            if (waiting_.empty()) {
                cut(alive_, triangles);
                --left;
                continue;
            }
            const auto [corner, ticket] = waiting_.front();
            waiting_.pop_front();
            if (ticket == ring_[corner].ticket && is_ear(ring_[corner])) {
                cut(corner, triangles);
                --left;
            }
        }
    }

private:
    /// Only a face that passes the same places over and over needs more, and it would take hours.
    static constexpr std::size_t steps_a_corner = 2000;

    struct Link {
        glm::dvec2 point;
        std::uint32_t previous;
        std::uint32_t next;
        std::uint32_t ticket = 0;  ///< Only the latest place in the queue counts.
        bool is_cut = false;
    };

    struct Box {
        glm::dvec2 low{std::numeric_limits<double>::max()};
        glm::dvec2 high{std::numeric_limits<double>::lowest()};

        /// Whether all of it lies to the right of the line from `a` to `b`.
        bool is_right_of(const glm::dvec2& a, const glm::dvec2& b) const {
            return turn(a, b, {b.y > a.y ? low.x : high.x, b.x > a.x ? high.y : low.y}) < 0;
        }
    };

    struct Ear {
        glm::dvec2 a, b, c;
        glm::dvec2 low = glm::min(a, glm::min(b, c));
        glm::dvec2 high = glm::max(a, glm::max(b, c));

        bool misses(const Box& box) const {
            return box.low.x > high.x || box.low.y > high.y || box.high.x < low.x ||
                   box.high.y < low.y || box.is_right_of(a, b) || box.is_right_of(b, c) ||
                   box.is_right_of(c, a);
        }
    };

    /// Going to the back of the queue spreads the cuts around, which keeps the triangles small.
    void enqueue(std::uint32_t corner) { waiting_.emplace_back(corner, ++ring_[corner].ticket); }

    void cut(std::uint32_t corner, std::vector<std::uint32_t>& triangles) {
        Link& link = ring_[corner];
        triangles.insert(triangles.end(), {link.previous, corner, link.next});
        link.is_cut = true;
        ring_[link.previous].next = link.next;
        ring_[link.next].previous = link.previous;
        enqueue(link.previous);
        enqueue(link.next);
        alive_ = link.next;
    }

    bool is_ear(const Link& link) {
        const Ear ear{ring_[link.previous].point, link.point, ring_[link.next].point};
        const double area = turn(ear.a, ear.b, ear.c);
        // A repeated corner or a spike covers nothing, so it can always go.
        if (area == 0) {
            return glm::dot(ear.b - ear.a, ear.c - ear.b) <= 0;
        }
        return area > 0 && !is_blocked(ear, tree_);
    }

    /// The twin of one of the ear's own corners, at a doubled edge, does not block it.
    static bool blocks(const Link& link, const Ear& ear) {
        const glm::dvec2& p = link.point;
        return !link.is_cut && p != ear.a && p != ear.b && p != ear.c && !ear.misses({p, p});
    }

    /// A k-d tree: the middle corner splits the others across the longer side of their box.
    void build_tree(std::span<std::uint32_t> corners) {
        if (corners.empty()) {
            return;
        }
        Box box;
        for (const std::uint32_t i : corners) {
            box = {glm::min(box.low, ring_[i].point), glm::max(box.high, ring_[i].point)};
        }
        const int axis = box.high.x - box.low.x > box.high.y - box.low.y ? 0 : 1;
        const std::size_t middle = corners.size() / 2;
        std::ranges::nth_element(corners, corners.begin() + middle, {},
                                 [&](std::uint32_t i) { return ring_[i].point[axis]; });
        boxes_[corners[middle]] = box;
        build_tree(corners.first(middle));
        build_tree(corners.subspan(middle + 1));
    }

    bool is_blocked(const Ear& ear, std::span<const std::uint32_t> corners) {
        if (steps_left_-- == 0) {
            throw Error("a face is too tangled to be cut into triangles");
        }
        const std::size_t middle = corners.size() / 2;
        if (corners.empty() || ear.misses(boxes_[corners[middle]])) {
            return false;
        }
        return blocks(ring_[corners[middle]], ear) || is_blocked(ear, corners.first(middle)) ||
               is_blocked(ear, corners.subspan(middle + 1));
    }

    std::vector<Link> ring_;
    std::vector<std::uint32_t> tree_;
    std::vector<Box> boxes_;  ///< Around the subtree that each corner splits.
    std::deque<std::pair<std::uint32_t, std::uint32_t>> waiting_;
    std::size_t steps_left_;
    std::uint32_t alive_ = 0;  ///< Any corner that is not cut.
};

}  // namespace

glm::dvec3 area_vector(std::span<const glm::dvec3> corners) {
    glm::dvec3 sum(0);
    for (std::size_t i = 2; i < corners.size(); ++i) {
        sum += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    return sum;
}

void triangulate(std::span<const glm::dvec3> corners, std::vector<std::uint32_t>& triangles) {
    const glm::dvec3 normal = area_vector(corners);
    if (normal != glm::dvec3(0) && !is_convex(corners, normal)) {
        EarClipper(corners, normal).clip(triangles);
        return;
    }
    for (std::uint32_t i = 2; i < corners.size(); ++i) {
        triangles.insert(triangles.end(), {0, i - 1, i});
    }
}

}  // namespace bitsal::io
