// The rows of a PLY file's tables, from text or from bytes.
#pragma once

#include <fmt/core.h>

#include <initializer_list>

#include "io/byte_reader.h"
#include "io/files.h"
#include "io/ply_header.h"

namespace bitsal::io {

/// The body of a file: one value after another.
class PlyValues {
public:
    PlyValues(FileStream& file, TextReader& text, std::optional<std::endian> byte_order)
        : file_(file), text_(text), byte_order_(byte_order) {
        if (byte_order_) {
            text_.hand_back();
        }
    }

    std::size_t bytes_left() const { return text_.bytes_left(); }

    void begin_row() {
        while (!byte_order_ && !text_.has_word()) {
            if (!text_.next_line()) {
                throw Error("the file is cut short");
            }
        }
    }

    void end_row() {
        if (!byte_order_ && text_.has_word()) {
            text_.fail("the line has more values than the header lists");
        }
    }

    double next(PlyType type) {
        if (!byte_order_) {
            return text_.number();
        }
        switch (type) {
            // clang-format off
            case PlyType::i8: return read<std::int8_t>();
            case PlyType::u8: return read<std::uint8_t>();
            case PlyType::i16: return read<std::int16_t>();
            case PlyType::u16: return read<std::uint16_t>();
            case PlyType::i32: return read<std::int32_t>();
            case PlyType::u32: return read<std::uint32_t>();
            case PlyType::i64: return read<std::int64_t>();
            case PlyType::u64: return read<std::uint64_t>();
            case PlyType::f32: return read<float>();
            default: return read<double>();
                // clang-format on
        }
    }

    /// A long list may run over several lines.
    void read_list(const PlyProperty& property, std::vector<double>& list) {
        const double count = next(*property.count_type);
        if (!(count >= 0 && count <= bytes_left()) || count != static_cast<std::int64_t>(count)) {
            fail(fmt::format("the file cannot hold a list of {} values", count));
        }
        list.clear();
        for (auto left = static_cast<std::size_t>(count); left > 0; --left) {
            begin_row();
            list.push_back(next(property.type));
        }
    }

    /// Rows that the header does not count would be missing from the picture.
    void finish() {
        constexpr std::size_t padding = 8;
        if (byte_order_ ? bytes_left() > padding
                        : text_.next_line() && text_.try_number().has_value()) {
            fail("the file holds more rows than its header counts");
        }
    }

    [[noreturn]] void fail(const std::string& cause) const {
        if (!byte_order_) {
            text_.fail(cause);
        }
        throw Error(cause);
    }

private:
    template <class Value>
    double read() {
        return static_cast<double>(ByteReader(file_.take(sizeof(Value))).read<Value>(*byte_order_));
    }

    FileStream& file_;
    TextReader& text_;
    std::optional<std::endian> byte_order_;
};

/// One element's columns, holding the row that was read last.
class PlyTable {
public:
    struct Column {
        PlyProperty property;
        double value = 0;
        std::vector<double> list;
    };

    PlyTable(const PlyElement& element, PlyValues& values) : element_(element), values_(values) {
        for (const PlyProperty& property : element.properties) {
            columns_.push_back({property});
        }
    }

    /// The column with the first of these names that the table has, or null.
    const Column* find(std::initializer_list<std::string> names, bool is_list = false) const {
        for (const std::string& name : names) {
            for (const Column& column : columns_) {
                if (column.property.name == name &&
                    column.property.count_type.has_value() == is_list) {
                    return &column;
                }
            }
        }
        return nullptr;
    }

    const Column& require(std::initializer_list<std::string> names, bool is_list = false) const {
        const Column* column = find(names, is_list);
        if (!column) {
            throw Error(fmt::format("element {} has no property '{}'", in_quotes(element_.name),
                                    *names.begin()));
        }
        return *column;
    }

    std::size_t size() const { return columns_.empty() ? 0 : element_.count; }

    /// Calls `use()` after reading each row. Errors name the row.
    template <class Use>
    void for_each_row(Use use) {
        std::size_t row = 0;
        try {
            for (; row < size(); ++row) {
                read_row();
                use();
            }
        } catch (const Error& error) {
            throw Error(fmt::format("{} ({} {} of {})", error.what(), in_quotes(element_.name),
                                    row + 1, size()));
        }
    }

private:
    void read_row() {
        values_.begin_row();
        for (Column& column : columns_) {
            if (column.property.count_type) {
                values_.read_list(column.property, column.list);
            } else {
                column.value = values_.next(column.property.type);
            }
        }
        values_.end_row();
    }

    const PlyElement& element_;
    PlyValues& values_;
    std::vector<Column> columns_;
};

}  // namespace bitsal::io
