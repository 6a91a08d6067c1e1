// Parsing is most of the work of loading a scene of many small parts, or one with its data in URIs.
// RapidJSON does it in place, several times faster than a parser that allocates each value.
#include <bitsal/error.h>
#include <bitsal/limits.h>
#include <fmt/core.h>
#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <new>

#include "io/gltf/json.h"

namespace bitsal::io::gltf {

void* JsonAllocator::Realloc(void* memory, std::size_t /*old_size*/, std::size_t size) {
    void* moved = std::realloc(memory, std::max<std::size_t>(size, 1));
    return moved != nullptr ? moved : throw std::bad_alloc();
}

void JsonAllocator::Free(void* memory) { std::free(memory); }

using JsonDocument = rapidjson::GenericDocument<rapidjson::UTF8<>, JsonPool, JsonAllocator>;

/// The parser calls these by name as it reads, and stops when one returns false.
// NOLINTBEGIN(readability-identifier-naming)
class JsonFile::Tree : public JsonDocument {
public:
    bool StartObject() {
        return ++depth_ <= limits::file_nesting && GenericDocument::StartObject();
    }
    bool StartArray() { return ++depth_ <= limits::file_nesting && GenericDocument::StartArray(); }
    bool EndObject(rapidjson::SizeType size) {
        --depth_;
        return GenericDocument::EndObject(size);
    }
    bool EndArray(rapidjson::SizeType size) {
        --depth_;
        return GenericDocument::EndArray(size);
    }

    /// RapidJSON's own conversion is inexact, and overflows on absurd exponents.
    bool RawNumber(const char* digits, rapidjson::SizeType length, bool /*copy*/) {
        double number = std::numeric_limits<double>::quiet_NaN();
        std::from_chars(digits, digits + length, number);
        return Double(number);
    }

private:
    std::size_t depth_ = 0;
};
// NOLINTEND(readability-identifier-naming)

namespace {

std::string describe_parse_error(const rapidjson::ParseResult& error, std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return "the text is UTF-16, and glTF must be saved as UTF-8";
    }
    const std::string_view before = text.substr(0, error.Offset());
    const std::string place =
        fmt::format("line {}, column {}", 1 + std::ranges::count(before, '\n'),
                    before.size() - before.rfind('\n'));
    if (error.Code() == rapidjson::kParseErrorTermination) {
        return fmt::format("{}: nesting is past the limit of {} levels", place,
                           limits::file_nesting);
    }
    return fmt::format("{}: not valid glTF JSON: {}", place,
                       before.size() == text.size() ? "the file ends too soon"
                                                    : rapidjson::GetParseError_En(error.Code()));
}

}  // namespace

JsonFile::JsonFile(std::string name, const Bytes& bytes)
    : name_(std::move(name)), text_(bytes.size(), '\0'), tree_(std::make_unique<Tree>()) {
    ByteReader reader;
    reader.copy(bytes, text_.data());
    if (constexpr std::string_view mark = "\xEF\xBB\xBF"; text_.starts_with(mark)) {
        text_.replace(0, mark.size(), mark.size(), ' ');
    }
    // Exporters write NaN in places that are never read, such as an accessor's "min".
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNanAndInfFlag |
                               rapidjson::kParseNumbersAsStringsFlag;
    rapidjson::ParseResult result;
    auto parse = [&](const JsonDocument& /*tree*/) {
        rapidjson::InsituStringStream stream(text_.data());
        result = rapidjson::Reader().Parse<flags>(stream, *tree_);
        return !result.IsError();
    };
    root_ = &tree_->Populate(parse);
    if (result.IsError()) {
        // Parsing has rewritten the text, so lines are counted in a fresh copy.
        throw Error(name_ + ": " + describe_parse_error(result, reader.view(bytes)));
    }
}

JsonFile::~JsonFile() = default;

}  // namespace bitsal::io::gltf
