#include "scene/nearest_name.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace bitsal {
namespace {

/// The fewest letters to insert, delete or replace to turn one name into the other.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const unsigned char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const bool same =
                std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[i - 1]));
            const std::size_t replaced = diagonal + (same ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string suggest_name(std::string_view unknown, std::span<const std::string_view> names) {
    constexpr std::size_t letters_compared = 64;
    constexpr std::size_t names_listed = 12;
    if (names.empty()) {
        return "; there is none to choose from";
    }
    std::vector<std::pair<std::size_t, std::string_view>> ranked;
    ranked.reserve(names.size());
    for (const std::string_view name : names) {
        ranked.emplace_back(
            edit_distance(unknown.substr(0, letters_compared), name.substr(0, letters_compared)),
            name);
    }
    std::ranges::sort(ranked);
    ranked.erase(std::unique(ranked.begin(), ranked.end()), ranked.end());
    if (ranked[0].first <= std::max<std::size_t>(2, unknown.size() / 3)) {
        return fmt::format("; did you mean '{}'?", ranked[0].second);
    }
    std::vector<std::string_view> nearest;
    for (std::size_t i = 0; i < std::min(ranked.size(), names_listed); ++i) {
        nearest.push_back(ranked[i].second);
    }
    return fmt::format("; choose from {}{}", fmt::join(nearest, ", "),
                       ranked.size() > names_listed ? ", ..." : "");
}

}  // namespace bitsal
