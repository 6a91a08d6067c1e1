#include "cli/terminal.h"

#include <bitsal/error.h>
#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <new>

namespace bitsal::cli {
namespace {

/// fmt's debug format does the escaping, on the stretches between the `kept` characters.
std::string escape_except(std::string_view text, std::string_view kept) {
    std::string result;
    while (true) {
        const std::size_t end = text.find_first_of(kept);
        const std::string quoted = fmt::format("{:?}", text.substr(0, end));
        result.append(quoted, 1, quoted.size() - 2);
        if (end == std::string_view::npos) {
            return result;
        }
        result += text[end];
        text.remove_prefix(end + 1);
    }
}

}  // namespace

std::string printable(std::string_view text) { return escape_except(text, "\"\\"); }

std::string printable_lines(std::string_view text) { return escape_except(text, "\"\\\n"); }

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) < text.size() ||
        std::fflush(stdout) != 0) {
        throw Error(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
    }
}

void tell(std::string_view message) {
    show_status("");
    std::string text = "bitsal: ";
    for (const char character : escape_except(message, "\"\\\n\t")) {
        text += character;
        if (character == '\n') {
            text += "  ";
        }
    }
    text += '\n';
    std::fputs(text.c_str(), stderr);
}

std::string message_of(const std::exception& error) {
    // TBB and std::async say no more than this of a thread that cannot start.
    if (dynamic_cast<const Error*>(&error) == nullptr &&
        std::string_view(error.what()).ends_with(std::strerror(EAGAIN))) {
        return "out of memory or threads; try fewer --threads";
    }
    return dynamic_cast<const std::bad_alloc*>(&error) ? "out of memory" : error.what();
}

void show_status(std::string_view line) {
    static bool shown = false;
    if (shown || !line.empty()) {
        std::fputs(fmt::format("\r{}\x1b[K", line).c_str(), stderr);
    }
    shown = !line.empty();
}

}  // namespace bitsal::cli
