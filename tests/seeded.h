#pragma once

#include <cstdint>
#include <iterator>

namespace bitsal::test {

/// Random numbers that are the same with every standard library (Knuth's MMIX generator).
class Seeded {
public:
    explicit Seeded(std::uint64_t seed) : state_(seed * 0x9e3779b97f4a7c15) {}

    double between(double low, double high) {
        state_ = state_ * 6364136223846793005 + 1442695040888963407;
        return low + (high - low) * static_cast<double>(state_ >> 11) * 0x1p-53;
    }

    /// Both ends are included.
    int whole(int low, int high) { return low + static_cast<int>(between(0, high - low + 1.0)); }

    auto one_of(const auto& values) {
        return values[whole(0, static_cast<int>(std::size(values)) - 1)];
    }

private:
    std::uint64_t state_;
};

}  // namespace bitsal::test
