// Checked access to a glTF file's JSON. Every mistake becomes an `Error` such as
// "a.gltf: meshes[2].primitives[0].indices: ...".
#pragma once

#include <rapidjson/fwd.h>

#include <cstddef>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/gltf/bytes.h"

namespace bitsal::io::gltf {

class JsonFile;

/// RapidJSON's own allocator returns null when memory runs out, and the parser writes through it.
// NOLINTBEGIN(readability-identifier-naming)
struct JsonAllocator {
    static constexpr bool kNeedFree = true;

    static void* Malloc(std::size_t size) { return Realloc(nullptr, 0, size); }
    static void* Realloc(void* memory, std::size_t old_size, std::size_t size);
    static void Free(void* memory);
};
// NOLINTEND(readability-identifier-naming)

using JsonPool = rapidjson::MemoryPoolAllocator<JsonAllocator>;
using JsonValue = rapidjson::GenericValue<rapidjson::UTF8<char>, JsonPool>;

/// A place in a `JsonFile`, which may be absent. Reading an absent place gives the fallback, or
/// fails if there is none.
class Json {
public:
    explicit operator bool() const { return value_ != nullptr; }

    /// `key` must outlive the result if the member is absent.
    Json operator[](std::string_view key) const;
    std::vector<std::string_view> keys() const;

    /// The length of an array; 0 if it is absent.
    std::size_t size() const;
    Json at(std::size_t index) const;
    std::vector<Json> elements() const;

    /// A number within the range of a float.
    double number(std::optional<double> fallback = {}) const;
    /// A whole number, small enough that multiplying it by a stride cannot overflow.
    std::size_t whole(std::optional<std::size_t> fallback = {}) const;
    std::string_view text(std::optional<std::string_view> fallback = {}) const;
    bool flag() const;

    /// Fills `result` from an array of just that length, or leaves it if the array is absent.
    void numbers(std::span<double> result) const;
    template <glm::length_t length>
    glm::vec<length, double> vector(glm::vec<length, double> fallback) const {
        numbers({&fallback.x, length});
        return fallback;
    }

    /// This number, checked as an index into an array.
    std::size_t index_in(const Json& array) const;
    /// The same for a top-level array, such as "accessors",
    std::size_t index_in(std::string_view array) const { return index_in(root()[array]); }
    /// and the element that it refers to.
    Json follow(std::string_view array) const { return root()[array].at(index_in(array)); }

    Json root() const;
    [[noreturn]] void fail(const std::string& cause) const;

private:
    friend class JsonFile;
    Json(const JsonFile* file, const JsonValue* value) : file_(file), value_(value) {}

    void expect(bool is_right_type, const char* type) const;
    void expect_object() const;
    std::string path() const;

    const JsonFile* file_;
    const JsonValue* value_;
    const JsonValue* owner_ = nullptr;  ///< For an absent place: the object that lacks `key_`.
    std::string_view key_;
};

class JsonFile {
public:
    JsonFile(std::string name, const Bytes& bytes);
    ~JsonFile();

    const std::string& name() const { return name_; }
    Json root() const { return {this, root_}; }

private:
    class Tree;

    std::string name_;
    std::string text_;  ///< The tree's strings point into it.
    std::unique_ptr<Tree> tree_;
    const JsonValue* root_ = nullptr;
};

/// An object's "name", or else one such as "node 7".
std::string name_or_number(const Json& object, const std::string& kind, std::size_t index);

}  // namespace bitsal::io::gltf
