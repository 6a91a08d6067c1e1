#include "io/gltf/accessors.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace bitsal::io::gltf {
namespace {

/// Calls `visit` with a zero of the C++ type that `component` stands for.
template <class Visitor>
auto with_stored_type(Component component, Visitor visit) {
    switch (component) {
        case Component::int8:
            return visit(std::int8_t{});
        case Component::uint8:
            return visit(std::uint8_t{});
        case Component::int16:
            return visit(std::int16_t{});
        case Component::uint16:
            return visit(std::uint16_t{});
        case Component::uint32:
            return visit(std::uint32_t{});
        default:
            return visit(float{});
    }
}

Component read_component(const Json& json) {
    const std::size_t code = json.whole();
    if (code < 5120 || code > 5126 || code == 5124) {
        json.fail(std::to_string(code) + " is not a component type of glTF");
    }
    return static_cast<Component>(code);
}

std::string type_of_width(std::size_t width) {
    return width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
}

/// The bytes from the start of an element to the end of the last of `count`.
std::size_t extent_of(const Accessor& accessor, std::size_t count) {
    return count == 0 ? 0 : (count - 1) * accessor.stride + accessor.element_size();
}

/// Finds where the accessor's elements lie in its view.
void locate_elements(Buffers& buffers, Accessor& accessor) {
    const Buffers::View& view = buffers.view(accessor.json["bufferView"]);
    accessor.bytes = view.bytes;
    accessor.offset = accessor.json["byteOffset"].whole(0);
    accessor.stride = view.stride == 0 ? accessor.element_size() : view.stride;
    if (accessor.stride < accessor.element_size()) {
        accessor.json.fail("its elements are larger than its view's byteStride");
    }
    if (const std::size_t end = accessor.offset + extent_of(accessor, accessor.count);
        end > view.size) {
        accessor.json.fail("its " + std::to_string(accessor.count) + " elements end at byte " +
                           std::to_string(end) + " of a view of " + std::to_string(view.size));
    }
}

void locate_sparse_lists(Buffers& buffers, Accessor& accessor) {
    const Json sparse = accessor.json["sparse"];
    const std::size_t count = sparse["count"].whole();
    if (count > accessor.count) {
        sparse["count"].fail("is more than the accessor's count");
    }
    accessor.sparse = {
        {sparse["indices"], count, 1, read_component(sparse["indices"]["componentType"])},
        {sparse["values"], count, accessor.width, accessor.component, accessor.normalized}};
    for (Accessor& list : accessor.sparse) {
        locate_elements(buffers, list);
    }
}

template <class Number, class Stored>
Number convert_component(Stored stored, bool normalized) {
    if constexpr (std::is_floating_point_v<Number> && std::is_integral_v<Stored>) {
        if (normalized) {
            constexpr auto largest = static_cast<float>(std::numeric_limits<Stored>::max());
            return std::max(static_cast<float>(stored) / largest, -1.0f);
        }
    }
    return static_cast<Number>(stored);
}

template <class Stored, class Number>
void unpack_elements(ByteReader& reader, const Accessor& accessor, Number* rows,
                     std::size_t row_width) {
    const auto elements = [&](std::size_t first, std::size_t count) {
        return accessor.bytes->slice(accessor.offset + first * accessor.stride,
                                     extent_of(accessor, count));
    };
    if (std::is_same_v<Stored, Number> && accessor.width == row_width &&
        accessor.stride == accessor.element_size()) {
        reader.copy(elements(0, accessor.count), rows);
        return;
    }
    // A block at a time, so that the stored form stays in the cache.
    constexpr std::size_t block = 8192;
    for (std::size_t first = 0; first < accessor.count; first += block) {
        const std::size_t count = std::min(block, accessor.count - first);
        const char* source = reader.view(elements(first, count)).data();
        for (std::size_t i = 0; i < count; ++i, rows += row_width) {
            for (std::size_t c = 0; c < accessor.width; ++c) {
                Stored stored;
                std::memcpy(&stored, source + i * accessor.stride + c * sizeof stored,
                            sizeof stored);
                rows[c] = convert_component<Number>(stored, accessor.normalized);
            }
        }
    }
}

template <class Number>
void unpack_dense(ByteReader& reader, const Accessor& accessor, Number* rows,
                  std::size_t row_width) {
    if (!accessor.bytes) {
        return;
    }
    with_stored_type(accessor.component, [&]<class Stored>(Stored) {
        if constexpr (std::is_floating_point_v<Number> ||
                      (std::is_unsigned_v<Stored> && sizeof(Stored) <= sizeof(Number))) {
            unpack_elements<Stored>(reader, accessor, rows, row_width);
        } else {
            accessor.json["componentType"].fail("must be an unsigned integer of at most " +
                                                std::to_string(8 * sizeof(Number)) + " bits");
        }
    });
}

template <class Number>
void replace_sparse(ByteReader& reader, const Accessor& accessor, Number* rows,
                    std::size_t row_width) {
    const Accessor& index_list = accessor.sparse.front();
    std::vector<std::uint32_t> indices(index_list.count);
    std::vector<Number> values(indices.size() * row_width);
    unpack_dense(reader, index_list, indices.data(), 1);
    unpack_dense(reader, accessor.sparse.back(), values.data(), row_width);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] >= accessor.count) {
            index_list.json.fail("index " + std::to_string(indices[i]) +
                                 " is past the accessor's count");
        }
        std::copy_n(&values[i * row_width], row_width, rows + indices[i] * row_width);
    }
}

}  // namespace

std::size_t size_of(Component component) {
    return with_stored_type(component, [](auto zero) { return sizeof zero; });
}

Accessor find_accessor(Buffers& buffers, const Json& reference, std::size_t width,
                       std::size_t other_width) {
    const Json json = reference.follow("accessors");
    const std::string_view type = json["type"].text();
    const bool is_other = other_width != 0 && type == type_of_width(other_width);
    if (!is_other && type != type_of_width(width)) {
        reference.fail("needs an accessor of " + type_of_width(width) + ", not " + in_quotes(type));
    }
    Accessor accessor{json, json["count"].whole(), is_other ? other_width : width,
                      read_component(json["componentType"]), json["normalized"].flag()};
    if (json["bufferView"]) {
        locate_elements(buffers, accessor);
    }
    if (json["sparse"]) {
        locate_sparse_lists(buffers, accessor);
    }
    return accessor;
}

template <class Number>
void unpack_accessor(ByteReader& reader, const Accessor& accessor, Number* rows,
                     std::size_t row_width) {
    unpack_dense(reader, accessor, rows, row_width);
    if (!accessor.sparse.empty()) {
        replace_sparse(reader, accessor, rows, row_width);
    }
}

template void unpack_accessor(ByteReader&, const Accessor&, float*, std::size_t);
template void unpack_accessor(ByteReader&, const Accessor&, std::uint16_t*, std::size_t);
template void unpack_accessor(ByteReader&, const Accessor&, std::uint32_t*, std::size_t);

bool all_finite(std::span<const float> numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

void require_finite(const Accessor& accessor, std::span<const float> numbers) {
    if (!all_finite(numbers)) {
        accessor.json.fail("holds a number that is not finite");
    }
}

}  // namespace bitsal::io::gltf
