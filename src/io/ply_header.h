// A PLY header lists tables ("elements") and their columns ("properties").
#pragma once

#include <bit>
#include <optional>
#include <string>
#include <vector>

#include "io/text_reader.h"

namespace bitsal::io {

enum class PlyType : std::uint8_t { i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 };

struct PlyProperty {
    std::string name;  ///< In lowercase.
    PlyType type = PlyType::f32;
    std::optional<PlyType> count_type;  ///< Only a list has one.
};

struct PlyElement {
    std::string name;  ///< In lowercase.
    std::size_t count = 0;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    std::optional<std::endian> byte_order;  ///< None for text.
    std::vector<PlyElement> elements;
    std::vector<std::string> textures;
};

/// Leaves `in` on the header's last line. Refuses counts that the rest of the file cannot hold.
PlyHeader read_ply_header(TextReader& in);

}  // namespace bitsal::io
