#include "modules/shader_errors.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <optional>
#include <sstream>
#include <vector>

namespace bitsal {
namespace {

constexpr std::size_t most_errors = 3;
constexpr std::size_t longest_text = 240;

/// One line of the form FILE:LINE:COLUMN: TEXT.
struct Diagnostic {
    std::string file;
    int line = 0;
    int column = 0;
    std::string text;
};

std::optional<Diagnostic> parse_diagnostic(const std::string& line) {
    for (std::size_t colon = line.find(':'); line.starts_with('/') && colon != std::string::npos;
         colon = line.find(':', colon + 1)) {
        Diagnostic found{line.substr(0, colon)};
        int length = 0;
        std::sscanf(&line[colon], ":%9d:%9d: %n", &found.line, &found.column, &length);
        if (length > 0) {
            found.text = line.substr(colon + length);
            return found;
        }
    }
    return {};
}

/// The compiler spells a quoted include from the folder of the file that includes it.
bool is_users(const Diagnostic& diagnostic, const std::filesystem::path& source) {
    return diagnostic.file.starts_with(source.parent_path().string()) &&
           diagnostic.file.find("/include/bitsal/") == std::string::npos &&
           !diagnostic.file.starts_with("/usr/include/");
}

/// An error inside a header is moved to the user's line that led there. gcc names that line
/// before the error, and clang after it.
std::vector<Diagnostic> find_errors(const std::string& output,
                                    const std::filesystem::path& source) {
    std::vector<Diagnostic> errors;
    std::optional<Diagnostic> led_from;
    const auto move_last_error = [&](const Diagnostic& to) {
        if (!errors.empty() && !is_users(errors.back(), source)) {
            errors.back() = {to.file, to.line, to.column, errors.back().text};
        }
    };
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        const std::optional<Diagnostic> found = parse_diagnostic(line);
        if (!found) {
            continue;
        }
        if (found->text.starts_with("error: ") || found->text.starts_with("fatal error: ")) {
            errors.push_back(*found);
            errors.back().text.erase(0, found->text.find(": ") + 2);
            move_last_error(led_from.value_or(*found));
        } else if (is_users(*found, source) && found->text.starts_with("required from")) {
            led_from = found;
        } else if (is_users(*found, source) && found->text.starts_with("note: ")) {
            move_last_error(*found);
        }
    }
    return errors;
}

std::string shortened(std::string text) {
    for (const std::string_view noise : {"bitsal::shading::", " [-fpermissive]"}) {
        for (std::size_t at = 0; (at = text.find(noise, at)) != std::string::npos;) {
            text.erase(at, noise.size());
        }
    }
    return text.size() > longest_text ? text.substr(0, longest_text) + "..." : text;
}

std::string quoted_line(const Diagnostic& at) {
    std::ifstream file(at.file);
    std::string line;
    for (int number = 0; number < at.line && std::getline(file, line); ++number) {
    }
    line.erase(0, line.find_first_not_of(" \t"));
    line.erase(line.find_last_not_of(" \t\r") + 1);
    return line.empty() ? "" : "\n    " + line.substr(0, longest_text);
}

std::string_view advice(const std::string& error, bool wide) {
    const auto mentions = [&](const char* words) { return error.find(words) != std::string::npos; };
    if (mentions("double")) {
        return "\nShaders compute in float: write 0.5f, not 0.5.";
    }
    if (mentions("'Params'") &&
        (mentions("declared") || mentions("name a type") || mentions("type name"))) {
        return "\nEvery shader begins with `struct Params : Parameters {};`, even with no "
               "parameters.";
    }
    if (mentions("poisoned")) {
        return "\nThat name would make a pixel depend on how many are shaded at once.";
    }
    return !wide ? ""
                 : "\nA Float, Int or Mask holds many pixels' values at once: choose with "
                   "select(mask, a, b), not `if` or `?:`; keep results in Float, not float; and "
                   "call math functions without std::.";
}

}  // namespace

std::string brief_errors(const std::string& output, const std::filesystem::path& source,
                         bool wide) {
    std::vector<Diagnostic> errors = find_errors(output, source);
    if (errors.empty()) {
        return fmt::format("{}: the compiler failed: {}", source.string(),
                           shortened(output.substr(0, output.find_last_not_of('\n') + 1)));
    }
    const auto on_same_line = [](const Diagnostic& a, const Diagnostic& b) {
        return a.file == b.file && a.line == b.line;
    };
    errors.erase(std::unique(errors.begin(), errors.end(), on_same_line), errors.end());
    errors.resize(std::min(errors.size(), most_errors));
    std::string message;
    for (const Diagnostic& error : errors) {
        message += fmt::format("{}{}:{}:{}: {}{}", message.empty() ? "" : "\n", error.file,
                               error.line, error.column, shortened(error.text), quoted_line(error));
    }
    return message.append(advice(errors.front().text, wide));
}

}  // namespace bitsal
