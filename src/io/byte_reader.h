#pragma once

#include <bitsal/error.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace bitsal::io {

/// Reads a binary file in order. Reading past its end throws `Error`, with the cause alone.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::string_view rest() const { return rest_; }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) {
            throw Error("the file is cut short");
        }
        const std::string_view taken(rest_.data(), count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <class Value>
    Value read(std::endian order = std::endian::little) {
        std::array<char, sizeof(Value)> bytes{};
        std::memcpy(bytes.data(), take(bytes.size()).data(), bytes.size());
        if (order != std::endian::native) {
            std::ranges::reverse(bytes);
        }
        return std::bit_cast<Value>(bytes);
    }

    std::uint8_t u8() { return read<std::uint8_t>(); }
    std::uint16_t u16() { return read<std::uint16_t>(); }
    std::uint32_t u32() { return read<std::uint32_t>(); }

    /// A little-endian integer of up to four bytes.
    std::uint32_t packed(std::size_t size) {
        std::uint32_t value = 0;
        int shift = 0;
        for (const unsigned char byte : take(size)) {
            value |= std::uint32_t{byte} << shift;
            shift += 8;
        }
        return value;
    }

private:
    std::string_view rest_;
};

}  // namespace bitsal::io
