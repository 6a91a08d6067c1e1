#pragma once

#include <bitsal/limits.h>

#include <cmath>

#include "io/gltf/json.h"

namespace bitsal::io::gltf {

/// A few bytes of glTF can ask for any amount of memory, through compression, accessors with no
/// data, or the same data named many times. So the reader adds up what a file asks for, and takes
/// the memory only after `check`. The sums are doubles, which cannot wrap around.
class Budget {
public:
    void count_stored(std::size_t bytes) { stored_ += static_cast<double>(bytes); }

    void claim(std::size_t count, std::size_t bytes_each, const Json& claimant) {
        const double bytes = static_cast<double>(count) * static_cast<double>(bytes_each);
        claimed_ += bytes;
        if (bytes > largest_claim_) {
            largest_claim_ = bytes;
            largest_claimant_ = claimant;
        }
    }

    void check() const {
        const double allowed = limits::unpacked_bytes + limits::unpacking_ratio * stored_;
        if (largest_claimant_ && claimed_ > allowed) {
            largest_claimant_->fail("the file claims more than it holds: it would unpack to " +
                                    mebibytes(claimed_) + ", past the limit of " +
                                    mebibytes(allowed) + " for its size");
        }
    }

private:
    static std::string mebibytes(double bytes) {
        return std::to_string(std::llround(bytes / (1 << 20))) + " MiB";
    }

    double stored_ = 0;
    double claimed_ = 0;
    double largest_claim_ = 0;
    std::optional<Json> largest_claimant_;
};

}  // namespace bitsal::io::gltf
