// Which pictures one run of `render` makes, and where they go.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "cli/batch/products.h"
#include "cli/batch/sequence.h"

namespace bitsal::cli {

/// The frames `first`, `first + step` and so on, `count` in all.
struct FrameShare {
    int first = 0;
    int step = 1;
    int count = 0;

    int frame(int place) const { return first + place * step; }
};

struct Plan {
    /// Throws `Error` for wrong usage, which includes two outputs of the same name.
    explicit Plan(const Arguments& arguments);

    /// This shard's frames of the input at `index`.
    FrameShare share_of(std::size_t index) const;
    std::int64_t picture_count() const;

    std::vector<std::filesystem::path> inputs;
    Sequence sequence;
    std::vector<Product> products;
    std::optional<OutputFile> manifest;
    bool resume = false;
    int shard = 0;
    int shards = 1;
};

OptionGroup batch_options();

}  // namespace bitsal::cli
