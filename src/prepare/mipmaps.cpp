// Each mip level is half as wide and high as the one before, and each of its texels is the mean of
// the area that it covers there. Light is averaged, not its encoding: black and white make a gray
// of 188, not 128.
#include "prepare/mipmaps.h"

#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace bitsal {
namespace {

using shading::MipChain;

/// The texels of a row or column that one texel of the next level covers. With an odd size that
/// is a little over two.
struct MipTaps {
    int first;
    int count;
    float weights[3];
};

MipTaps mip_taps(int index, int size) {
    if (size % 2 == 0 || size == 1) {
        return size == 1 ? MipTaps{0, 1, {1}} : MipTaps{2 * index, 2, {0.5f, 0.5f}};
    }
    const int half = size / 2;
    const auto share = [&](int parts) {
        return static_cast<float>(parts) / static_cast<float>(size);
    };
    return {2 * index, 3, {share(half - index), share(half), share(index + 1)}};
}

class MipBuilder {
public:
    MipBuilder(Mipmaps& mips, bool has_alpha)
        : mips_(mips), chain_(mips.chain), alpha_(has_alpha ? mips.texels.size() : 0) {}

    void copy_first_level(const Image& image) {
        std::array<std::int32_t, 256> stored{};
        for (int byte = 0; byte < 256; ++byte) {
            const double value =
                chain_.is_color ? std::sqrt(linear_from_srgb(byte / 255.0)) : byte / 255.0;
            stored[byte] = static_cast<std::int32_t>(std::lround(value * MipChain::channel_max));
        }
        const std::size_t width = image.width;
        for (int y = 0; y < image.height; ++y) {
            const std::uint8_t* from = &image.rgba[4 * width * y];
            std::int32_t* texels = &mips_.texels[index(0, 0, y)];
            for (std::size_t x = 0; x < width; ++x) {
                texels[x] = stored[from[4 * x]] | stored[from[4 * x + 1]] << 10 |
                            stored[from[4 * x + 2]] << 20;
            }
            if (!alpha_.empty()) {
                std::uint8_t* alphas = &alpha_[index(0, 0, y)];
                for (std::size_t x = 0; x < width; ++x) {
                    alphas[x] = from[4 * x + 3];
                }
            }
        }
    }

    /// A channel at a time, in plain loops that the compiler vectorizes.
    void average_level(int level) {
        const int wide = chain_.width[level - 1];
        const int width = chain_.width[level];
        std::vector<float> columns(wide);
        std::vector<float> means(width);
        for (int y = 0; y < chain_.height[level]; ++y) {
            const MipTaps rows = mip_taps(y, chain_.height[level - 1]);
            for (int channel = 0; channel < (alpha_.empty() ? 3 : 4); ++channel) {
                std::ranges::fill(columns, 0.0f);
                for (int tap = 0; tap < rows.count; ++tap) {
                    add_row(columns, index(level - 1, 0, rows.first + tap), channel,
                            rows.weights[tap]);
                }
                halve_row(columns, means);
                store_row(means, index(level, 0, y), channel);
            }
        }
    }

    void finish_level(int level) {
        const int width = chain_.width[level];
        const int height = chain_.height[level];
        const auto repeat_edges = [&](auto* values) {
            for (int y = 0; y < height; ++y) {
                values[index(level, width, y)] = values[index(level, 0, y)];
            }
            std::copy_n(values + index(level, 0, 0), width + 1, values + index(level, 0, height));
        };
        repeat_edges(mips_.texels.data());
        if (!alpha_.empty()) {
            repeat_edges(alpha_.data());
            const std::size_t end = index(level, width, height - 1);
            for (std::size_t at = index(level, 0, 0); at < end; ++at) {
                mips_.alpha_blocks[at] = alpha_[at] | alpha_[at + 1] << 8 |
                                         alpha_[at + width + 1] << 16 |
                                         alpha_[at + width + 2] << 24;
            }
        }
    }

private:
    std::size_t index(int level, int x, int y) const {
        return chain_.first_texel[level] + static_cast<std::size_t>(y) * (chain_.width[level] + 1) +
               x;
    }

    void add_row(std::vector<float>& sums, std::size_t first, int channel, float weight) const {
        const std::int32_t* texels = &mips_.texels[first];
        if (channel == 3) {
            for (std::size_t x = 0; x < sums.size(); ++x) {
                sums[x] += weight * static_cast<float>(alpha_[first + x]);
            }
            return;
        }
        const auto add = [&](auto weighted) {
            for (std::size_t x = 0; x < sums.size(); ++x) {
                sums[x] += weighted(static_cast<float>((texels[x] >> (10 * channel)) & 1023));
            }
        };
        if (chain_.is_color) {
            add([&](float stored) { return weight * stored * stored; });
        } else {
            add([&](float stored) { return weight * stored; });
        }
    }

    static void halve_row(const std::vector<float>& columns, std::vector<float>& means) {
        if (columns.size() % 2 == 0) {
            for (std::size_t x = 0; x < means.size(); ++x) {
                means[x] = 0.5f * (columns[2 * x] + columns[2 * x + 1]);
            }
            return;
        }
        for (std::size_t x = 0; x < means.size(); ++x) {
            const MipTaps taps = mip_taps(static_cast<int>(x), static_cast<int>(columns.size()));
            means[x] = 0;
            for (int tap = 0; tap < taps.count; ++tap) {
                means[x] += taps.weights[tap] * columns[taps.first + tap];
            }
        }
    }

    void store_row(std::vector<float>& means, std::size_t first, int channel) {
        // NOLINTBEGIN(bugprone-incorrect-roundings): the means are never negative.
        if (channel == 3) {
            for (std::size_t x = 0; x < means.size(); ++x) {
                alpha_[first + x] = static_cast<std::uint8_t>(means[x] + 0.5f);
            }
            return;
        }
        if (chain_.is_color) {
            for (float& mean : means) {
                mean = std::sqrt(mean);
            }
        }
        std::int32_t* texels = &mips_.texels[first];
        for (std::size_t x = 0; x < means.size(); ++x) {
            texels[x] |= static_cast<std::int32_t>(means[x] + 0.5f) << (10 * channel);
        }
        // NOLINTEND(bugprone-incorrect-roundings)
    }

    Mipmaps& mips_;
    const MipChain& chain_;
    std::vector<std::uint8_t> alpha_;
};

}  // namespace

Mipmaps make_mipmaps(const Image& image, bool is_color) {
    if (std::min(image.width, image.height) < 1 ||
        std::max(image.width, image.height) > limits::texture_side ||
        image.rgba.size() != std::size_t{4} * image.width * image.height) {
        throw Error(fmt::format(
            "a texture must be 1 to {} pixels a side with 4 bytes a pixel, not {} x {} in {} bytes",
            limits::texture_side, image.width, image.height, image.rgba.size()));
    }
    Mipmaps mips;
    MipChain& chain = mips.chain;
    chain.is_color = is_color;
    std::int32_t total = 0;
    for (int level = 0; std::max(image.width, image.height) >> level > 0; ++level) {
        chain.width[level] = std::max(image.width >> level, 1);
        chain.height[level] = std::max(image.height >> level, 1);
        chain.first_texel[level] = total;
        total += (chain.width[level] + 1) * (chain.height[level] + 1);
        chain.level_count = level + 1;
    }
    std::uint8_t least_alpha = 255;
    for (std::size_t at = 3; at < image.rgba.size(); at += 4) {
        least_alpha = std::min(least_alpha, image.rgba[at]);
    }
    mips.texels.resize(total);
    if (least_alpha < 255) {
        mips.alpha_blocks.resize(total);
    }
    chain.texels = mips.texels.data();
    chain.alpha_blocks = mips.alpha_blocks.data();

    MipBuilder builder(mips, least_alpha < 255);
    builder.copy_first_level(image);
    builder.finish_level(0);
    for (int level = 1; level < chain.level_count; ++level) {
        builder.average_level(level);
        builder.finish_level(level);
    }
    return mips;
}

}  // namespace bitsal
