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

using MipWeights = std::array<float, 3>;

/// How much of texels 2i, 2i + 1 and 2i + 2 of a row or column is in texel i of the next level.
/// With an odd size, that covers a little over two.
MipWeights mip_weights(int i, int size) {
    if (size % 2 == 0 || size == 1) {
        return size == 1 ? MipWeights{1, 0, 0} : MipWeights{0.5f, 0.5f, 0};
    }
    const int half = size / 2;
    const auto share = [&](int parts) {
        return static_cast<float>(parts) / static_cast<float>(size);
    };
    return {share(half - i), share(half), share(i + 1)};
}

/// What one row of a level is averaged from: `Taps` x `Taps` texels for each of its own.
template <int Taps>
struct MipFootprint {
    std::array<std::size_t, Taps> rows;  ///< Where each starts.
    MipWeights down;
    std::array<std::vector<float>, Taps> across;

    /// Of `value(texel's index)`. The loops unroll, and the compiler vectorizes the caller's.
    float mean(std::size_t x, auto value) const {
        const auto weighted_sum = [](auto weight, auto term) {
            float sum = weight(0) * term(0);
            for (int tap = 1; tap < Taps; ++tap) {
                sum += weight(tap) * term(tap);
            }
            return sum;
        };
        return weighted_sum([&](int column) { return across[column][x]; },
                            [&](int column) {
                                return weighted_sum(
                                    [&](int row) { return down[row]; },
                                    [&](int row) { return value(rows[row] + 2 * x + column); });
                            });
    }
};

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
                asm("");  // Vectorized, which gcc would do, these look-ups take twice as long.
            }
            if (!alpha_.empty()) {
                std::uint8_t* alphas = &alpha_[index(0, 0, y)];
                for (std::size_t x = 0; x < width; ++x) {
                    alphas[x] = from[4 * x + 3];
                }
            }
        }
    }

    template <int Taps>
    void average_level(int level) {
        MipFootprint<Taps> footprint;
        for (int x = 0; x < chain_.width[level]; ++x) {
            for (int tap = 0; tap < Taps; ++tap) {
                footprint.across[tap].push_back(mip_weights(x, chain_.width[level - 1])[tap]);
            }
        }
        for (int y = 0; y < chain_.height[level]; ++y) {
            footprint.down = mip_weights(y, chain_.height[level - 1]);
            for (int tap = 0; tap < Taps; ++tap) {
                footprint.rows[tap] =
                    index(level - 1, 0, std::min(2 * y + tap, chain_.height[level - 1]));
            }
            average_row(footprint, index(level, 0, y));
        }
    }

    void finish_level(int level) {
        const int width = chain_.width[level];
        const int height = chain_.height[level];
        const std::size_t stride = width + 2 * MipChain::border;
        const auto repeat_edges = [&](auto* values) {
            for (int y = 0; y < height; ++y) {
                values[index(level, -1, y)] = values[index(level, width - 1, y)];
                values[index(level, width, y)] = values[index(level, 0, y)];
            }
            std::copy_n(values + index(level, -1, height - 1), stride,
                        values + index(level, -1, -1));
            std::copy_n(values + index(level, -1, 0), stride, values + index(level, -1, height));
        };
        repeat_edges(mips_.texels.data());
        if (!alpha_.empty()) {
            repeat_edges(alpha_.data());
            const std::uint8_t* alphas = alpha_.data();
            std::int32_t* blocks = mips_.alpha_blocks.data();
            const std::size_t end = index(level, width, height - 1);
            for (std::size_t at = index(level, -1, -1); at < end; ++at) {
                blocks[at] = alphas[at] | alphas[at + 1] << 8 | alphas[at + stride] << 16 |
                             alphas[at + stride + 1] << 24;
            }
        }
    }

private:
    std::size_t index(int level, int x, int y) const {
        constexpr int border = MipChain::border;
        return chain_.first_texel[level] + (y + border) * (chain_.width[level] + 2 * border) + x +
               border;
    }

    template <int Taps>
    void average_row(const MipFootprint<Taps>& footprint, std::size_t first) {
        const std::size_t width = footprint.across[0].size();
        const std::int32_t* texels = mips_.texels.data();
        std::int32_t* out = &mips_.texels[first];
        // NOLINTBEGIN(bugprone-incorrect-roundings): the means are never negative.
        const auto average = [&](auto decode, auto encode) {
            for (std::size_t x = 0; x < width; ++x) {
                const auto channel = [&](int shift) {
                    const float mean = footprint.mean(x, [&](std::size_t at) {
                        return decode(static_cast<float>((texels[at] >> shift) & 1023));
                    });
                    return static_cast<std::int32_t>(encode(mean) + 0.5f) << shift;
                };
                out[x] = channel(0) | channel(10) | channel(20);
            }
        };
        if (chain_.is_color) {
            average([](float stored) { return stored * stored; },
                    [](float light) { return std::sqrt(light); });
        } else {
            average(std::identity(), std::identity());
        }
        std::uint8_t* alphas = alpha_.data();
        for (std::size_t x = 0; x < (alpha_.empty() ? 0 : width); ++x) {
            const float mean =
                footprint.mean(x, [&](std::size_t at) { return static_cast<float>(alphas[at]); });
            alphas[first + x] = static_cast<std::uint8_t>(mean + 0.5f);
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
    const auto with_border = [](int width, int height) {
        return (width + 2 * MipChain::border) * (height + 2 * MipChain::border);
    };
    std::int32_t total = 0;
    for (int level = 0; std::max(image.width, image.height) >> level > 0; ++level) {
        chain.width[level] = std::max(image.width >> level, 1);
        chain.height[level] = std::max(image.height >> level, 1);
        chain.first_texel[level] = total;
        total += with_border(chain.width[level], chain.height[level]);
        chain.level_count = level + 1;
    }
    total += with_border(1, 1);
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
        if (chain.width[level - 1] % 2 == 0 && chain.height[level - 1] % 2 == 0) {
            builder.average_level<2>(level);
        } else {
            builder.average_level<3>(level);
        }
        builder.finish_level(level);
    }
    return mips;
}

}  // namespace bitsal
