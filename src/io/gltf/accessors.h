// An accessor is a typed array within a buffer view.
#pragma once

#include <cstdint>

#include "io/gltf/buffers.h"

namespace bitsal::io::gltf {

/// The values are glTF's own codes.
enum class Component : std::uint16_t {
    int8 = 5120,
    uint8 = 5121,
    int16 = 5122,
    uint16 = 5123,
    uint32 = 5125,
    float32 = 5126
};

std::size_t size_of(Component component);

struct Accessor {
    Json json;
    std::size_t count = 0;
    std::size_t width = 0;  ///< Components an element.
    Component component = Component::float32;
    bool normalized = false;
    std::shared_ptr<const Bytes> bytes;  ///< Null if the elements are all zero.
    std::size_t offset = 0;
    std::size_t stride = 0;
    /// Empty, or two lists: which elements are replaced, and with what.
    std::vector<Accessor> sparse;

    std::size_t element_size() const { return width * size_of(component); }
};

/// Checks the accessor that `reference` names, and that its data is all there, but reads none.
/// Its elements must have `width` components, or `other_width`.
Accessor find_accessor(Buffers& buffers, const Json& reference, std::size_t width,
                       std::size_t other_width = 0);

/// Converts each element to the first numbers of a row of `row_width` in `rows`, which start as
/// zeros. `Number` is float, or std::uint16_t or std::uint32_t for an accessor of indices.
template <class Number>
void unpack_accessor(ByteReader& reader, const Accessor& accessor, Number* rows,
                     std::size_t row_width);

/// `Element` is a `Number`, or a vector or matrix of them.
template <class Element, class Number = float>
std::vector<Element> read_accessor(ByteReader& reader, const Accessor& accessor) {
    std::vector<Element> elements(accessor.count);
    constexpr std::size_t element_size = sizeof(Element);
    unpack_accessor(reader, accessor, reinterpret_cast<Number*>(elements.data()),
                    element_size / sizeof(Number));
    return elements;
}

template <class Element>
std::span<float> floats_of(std::vector<Element>& elements) {
    return {reinterpret_cast<float*>(elements.data()),
            std::span(elements).size_bytes() / sizeof(float)};
}

bool all_finite(std::span<const float> numbers);

/// Fails on an infinity or a NaN among the numbers that were read from `accessor`.
void require_finite(const Accessor& accessor, std::span<const float> numbers);

template <class Element>
std::vector<Element> read_finite(ByteReader& reader, const Accessor& accessor) {
    std::vector<Element> elements = read_accessor<Element>(reader, accessor);
    require_finite(accessor, floats_of(elements));
    return elements;
}

}  // namespace bitsal::io::gltf
