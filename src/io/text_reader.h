// Words and numbers from the lines of an OBJ, MTL, PLY or STL file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "io/files.h"

namespace bitsal::io {

/// Lines end in LF, CRLF or CR, and a backslash at the end joins the next one. A `#` after a blank
/// starts a comment. Failures throw `Error` as "line N: cause"; the caller adds the file's name.
class TextReader {
public:
    explicit TextReader(FileStream& file);
    TextReader(const TextReader&) = delete;

    /// Moves to the next line that holds more than blanks. False at the end of the file.
    bool next_line();

    /// Whether the line holds another word.
    bool has_word() {
        skip_blanks();
        return !ends_line(*at_) && *at_ != '#';
    }

    /// Empty at the end of the line. It lasts until `next_line`.
    std::string_view word() { return has_word() ? any_word() : std::string_view(); }

    /// As `word`, but it may begin with `#`.
    std::string_view any_word() {
        skip_blanks();
        const char* end = at_;
        while (!ends_word(end)) {
            ++end;
        }
        return {std::exchange(at_, end), end};
    }

    /// All that remains of the line, comment included, without blanks around it.
    std::string rest_of_line();

    /// Skips the rest of the line. A comment may end in a Windows folder, which joins nothing.
    void skip_comment() {
        while (!ends_line(*at_)) {
            ++at_;
        }
    }

    char peek() const { return *at_; }

    /// Takes `character` if it comes next.
    bool take(char character) {
        const bool found = *at_ == character;
        at_ += found ? 1 : 0;
        return found;
    }

    /// The next word if it is a number, which may be infinite or NaN.
    std::optional<double> try_number();
    double number();
    glm::dvec3 vector();
    /// A vector within the range of floats.
    glm::dvec3 position();

    /// Reads an integer up to the first byte that is not a digit.
    std::int64_t digits() {
        constexpr int most_digits = 18;
        const bool negative = !take('+') && take('-');
        const char* start = at_;
        const char* end = at_;
        std::uint64_t value = 0;
        for (; *end >= '0' && *end <= '9'; ++end) {
            value = value * 10 + (*end - '0');
        }
        if (end == start || end - start > most_digits) {
            fail_expecting("a whole number");
        }
        at_ = end;
        return negative ? -static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value);
    }

    /// A word that is a whole number.
    std::int64_t integer() {
        skip_blanks();
        const std::int64_t value = digits();
        if (!at_word_end()) {
            fail_expecting("a whole number");
        }
        return value;
    }

    bool at_word_end() const { return ends_word(at_); }

    /// Counts from 1.
    std::size_t line() const { return line_; }

    std::size_t bytes_left() const { return file_.left() - (at_ - lines_.data()); }

    /// Leaves the file at the start of the next line, for a reader of binary data.
    void hand_back();

    [[noreturn]] void fail(std::string_view cause) const { fail_at(line_, cause); }
    [[noreturn]] static void fail_at(std::size_t line, std::string_view cause);
    /// Quotes the word that the reader is in.
    [[noreturn]] void fail_expecting(std::string_view expected) const;

private:
    static bool ends_line(char c) { return c == '\n' || c == '\r' || c == '\0'; }
    static bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' ' && !ends_line(c); }
    static bool ends_word(const char* at) {
        return static_cast<unsigned char>(*at) <= ' ' || (*at == '\\' && past_join(at) != at);
    }

    /// The start of the next line if the backslash at `at` ends this one, or else `at`.
    static const char* past_join(const char* at);

    void skip_blanks() {
        while (is_blank(*at_)) {
            ++at_;
        }
        if (*at_ == '\\') {
            skip_joins();
        }
    }
    void skip_joins();
    void skip_to_line_end();
    bool next_block();

    FileStream& file_;
    /// A copy of the file's next whole lines. Its closing NUL saves a bounds check at every byte.
    std::string lines_;
    const char* at_ = lines_.c_str();
    std::size_t line_ = 1;
};

/// Whether `word` is the lowercase `keyword`, in any letter case.
inline bool is_word(std::string_view word, std::string_view keyword) {
    return std::ranges::equal(word, keyword,
                              [](char a, char b) { return (a | 0x20) == (b | 0x20); });
}

/// A name or path without its trailing comment and its quotes. "Material #25" has no comment.
std::string bare_name(std::string_view text);

}  // namespace bitsal::io
