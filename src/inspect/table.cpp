#include "inspect/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace bitsal::inspect {
namespace {

std::string with_spaces(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return name;
}

/// Enough to give the largest number `digits` digits, less those that are 0 in every number.
int shared_decimals(const std::vector<Step::Value>& values, int digits) {
    std::vector<double> finite;
    for (const Step::Value& value : values) {
        std::ranges::copy_if(value.numbers, std::back_inserter(finite),
                             [](double x) { return std::isfinite(x); });
    }
    double largest = 1e-12;
    for (const double number : finite) {
        largest = std::max(largest, std::abs(number));
    }
    int decimals = std::max(digits - 1 - static_cast<int>(std::floor(std::log10(largest))), 0);
    // Colors and weights need no more decimals for being a little under 1.
    decimals = largest >= 0.01 ? std::min(decimals, digits - 1) : decimals;
    const auto ends_in_zero = [&](double x) {
        return fmt::format("{:.{}f}", x, decimals).ends_with('0');
    };
    while (decimals > 0 && std::ranges::all_of(finite, ends_in_zero)) {
        --decimals;
    }
    return decimals;
}

std::string number_text(double number, int decimals, bool is_flag) {
    if (is_flag) {
        return number != 0 ? "yes" : "no";
    }
    const bool rounds_to_zero = std::abs(number) < 0.5 * std::pow(10.0, -decimals);
    return std::abs(number) >= 1e12
               ? fmt::format("{:.3g}", number)
               : fmt::format("{:.{}f}", rounds_to_zero ? 0.0 : number, decimals);
}

/// Each value's numbers side by side, all of one width.
std::vector<std::string> cells_of(const std::vector<Step::Value>& values, int digits,
                                  bool share_decimals) {
    const int shared = shared_decimals(values, digits);
    std::vector<std::vector<std::string>> texts;
    std::size_t width = 0;
    for (const Step::Value& value : values) {
        const int decimals = share_decimals ? shared : shared_decimals({value}, digits);
        texts.emplace_back();
        for (const double number : value.numbers) {
            width = std::max(
                width,
                texts.back().emplace_back(number_text(number, decimals, value.is_flag)).size());
        }
    }
    std::vector<std::string> cells;
    for (const std::vector<std::string>& numbers : texts) {
        std::string& cell = cells.emplace_back();
        for (const std::string& number : numbers) {
            cell += fmt::format("{:>{}}", number,
                                cell.empty() ? width : width + (share_decimals ? 1 : 2));
        }
    }
    return cells;
}

}  // namespace

std::string as_table(const std::vector<Step>& rows, int indent) {
    std::vector<std::string> lines(rows.size() + 1, std::string(indent, ' '));
    for (std::size_t index = 0; !rows.empty() && index < rows[0].values.size(); ++index) {
        std::vector<Step::Value> column;
        column.reserve(rows.size());
        for (const Step& row : rows) {
            column.push_back(row.values.at(index));
        }
        std::vector<std::string> cells = cells_of(column, 5, true);
        cells.insert(cells.begin(), with_spaces(column[0].name));
        const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
        for (std::size_t line = 0; line < lines.size(); ++line) {
            lines[line] += fmt::format("{:>{}}", cells[line], index == 0 ? width : width + 3);
        }
    }
    std::string text;
    for (const std::string& line : lines) {
        text += line + '\n';
    }
    return text;
}

std::string as_list(const std::vector<Step::Value>& values, int indent, int digits) {
    const std::vector<std::string> cells = cells_of(values, digits, false);
    std::size_t width = 0;
    for (const Step::Value& value : values) {
        width = std::max(width, value.name.size());
    }
    std::string text;
    for (std::size_t index = 0; index < values.size(); ++index) {
        text += fmt::format("{:{}}{:{}}  {}\n", "", indent, with_spaces(values[index].name), width,
                            cells[index]);
    }
    return text;
}

std::string as_grid(const glm::dmat4& matrix, int indent) {
    std::vector<Step::Value> rows;
    rows.reserve(4);
    for (int row = 0; row < 4; ++row) {
        rows.push_back({"", {matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]}});
    }
    // Rounding the largest to 7 digits would cost the small ones theirs.
    const int digits = shared_decimals(rows, 7) < 6 ? 8 : 7;
    std::string text;
    for (const std::string& row : cells_of(rows, digits, true)) {
        text += fmt::format("{:{}}[ {} ]\n", "", indent, row);
    }
    return text;
}

}  // namespace bitsal::inspect
