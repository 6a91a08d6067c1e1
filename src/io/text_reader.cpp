#include "io/text_reader.h"

#include <bitsal/error.h>
#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

#include "io/geometry.h"

namespace bitsal::io {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// The start of the next line if `at` is at a line break, or else `at`.
const char* past_line_break(const char* at) {
    at += *at == '\r' ? 1 : 0;
    return at + (*at == '\n' ? 1 : 0);
}

std::string_view without_trailing_blanks(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// How much of `text` is lines that are whole, and not joined to what follows.
std::size_t whole_lines_size(std::string_view text) {
    std::size_t size = 0;
    // A last CR may be half of a CRLF, so the search starts before it.
    for (std::size_t i = text.size() - 1; i-- > 0;) {
        const unsigned char c = text[i];
        if (c == '\0') {
            return text.size();
        }
        if (size == 0 && (c == '\n' || (c == '\r' && text[i + 1] != '\n'))) {
            size = i + 1;
        } else if (c == '\\') {
            size = 0;
        } else if (c > ' ' && size > 0) {
            break;
        }
    }
    return size;
}

}  // namespace

TextReader::TextReader(FileStream& file) : file_(file) {
    if (file.peek(2) == "\xff\xfe" || file.peek(2) == "\xfe\xff") {
        throw Error("the text is UTF-16 or UTF-32; save it as UTF-8");
    }
}

bool TextReader::next_line() {
    skip_to_line_end();
    while (true) {
        skip_blanks();
        if (*at_ == '\n' || *at_ == '\r') {
            at_ = past_line_break(at_);
            ++line_;
        } else if (*at_ == byte_order_mark[0] &&
                   std::strncmp(at_, byte_order_mark.data(), byte_order_mark.size()) == 0) {
            // Files that were joined together have a mark in the middle, too.
            at_ += byte_order_mark.size();
        } else if (*at_ != '\0') {
            return true;
        } else if (!next_block()) {
            return false;
        }
    }
}

bool TextReader::next_block() {
    // Some programs pad the end of a file with NULs.
    const std::size_t text_end = at_ - lines_.data();
    if (text_end < lines_.size() &&
        (file_.left() > lines_.size() ||
         lines_.find_first_not_of('\0', text_end) != std::string::npos)) {
        fail("the file holds binary data where text should be");
    }
    file_.take(lines_.size());
    std::size_t size = 0;
    for (std::size_t tried = 1 << 16; size == 0 && file_.left() > 0; tried *= 2) {
        size = tried < file_.left() ? whole_lines_size(file_.peek(tried)) : file_.left();
    }
    lines_ = file_.peek(size);
    at_ = lines_.c_str();
    return size > 0;
}

std::string TextReader::rest_of_line() {
    skip_blanks();
    std::string rest;
    while (!ends_line(*at_)) {
        if (*at_ == '\\' && past_join(at_) != at_) {
            skip_joins();
        } else {
            rest += *at_++;
        }
    }
    return std::string(without_trailing_blanks(rest));
}

std::optional<double> TextReader::try_number() {
    skip_blanks();
    double value = 0;
    const auto [end, error] =
        std::from_chars(at_ + (*at_ == '+' ? 1 : 0), lines_.data() + lines_.size(), value);
    if (error != std::errc()) {
        return std::nullopt;
    }
    if (ends_word(end)) {
        at_ = end;
        return value;
    }
    if (*end != '#') {
        return std::nullopt;
    }
    // Old Windows programs print NaN as "-1.#IND".
    if (end[-1] == '.' && (end[1] == 'I' || end[1] == 'Q')) {
        word();
        return std::numeric_limits<double>::quiet_NaN();
    }
    at_ = end;
    return value;
}

double TextReader::number() {
    const std::optional<double> value = try_number();
    if (!value) {
        fail_expecting("a number such as -1.5");
    }
    return *value;
}

glm::dvec3 TextReader::vector() {
    const double x = number();
    const double y = number();
    return {x, y, number()};
}

glm::dvec3 TextReader::position() {
    const glm::dvec3 point = vector();
    if (!is_position(point)) {
        fail(bad_position);
    }
    return point;
}

void TextReader::hand_back() {
    skip_to_line_end();
    file_.take(past_line_break(at_) - lines_.data());
    lines_.clear();
    at_ = lines_.c_str();
}

void TextReader::fail_at(std::size_t line, std::string_view cause) {
    throw Error(fmt::format("line {}: {}", line, cause));
}

void TextReader::fail_expecting(std::string_view expected) const {
    const char* start = at_;
    const char* end = at_;
    while (start > lines_.data() && !ends_word(start - 1)) {
        --start;
    }
    while (!ends_word(end)) {
        ++end;
    }
    const char* nothing = *at_ == '\0' ? "the end of the file" : "the end of the line";
    fail(fmt::format("expected {}, found {}", expected,
                     start == end || ends_line(*at_) ? nothing : in_quotes({start, end})));
}

const char* TextReader::past_join(const char* at) {
    const char* end = at + 1;
    while (is_blank(*end)) {
        ++end;
    }
    return ends_line(*end) ? past_line_break(end) : at;
}

void TextReader::skip_joins() {
    while (is_blank(*at_) || (*at_ == '\\' && past_join(at_) != at_)) {
        line_ += *at_ == '\\' ? 1 : 0;
        at_ = *at_ == '\\' ? past_join(at_) : at_ + 1;
    }
}

void TextReader::skip_to_line_end() {
    while (has_word()) {
        word();
    }
    skip_comment();
}

std::string bare_name(std::string_view text) {
    for (std::size_t i = 1; i < text.size(); ++i) {
        const bool is_numbered = i + 1 < text.size() && text[i + 1] >= '0' && text[i + 1] <= '9';
        if (text[i] == '#' && (text[i - 1] == ' ' || text[i - 1] == '\t') && !is_numbered) {
            text = without_trailing_blanks(text.substr(0, i));
        }
    }
    if (text.starts_with('"') && text.find('"', 1) == text.size() - 1) {
        text = text.substr(1, text.size() - 2);
    }
    return std::string(text);
}

}  // namespace bitsal::io
