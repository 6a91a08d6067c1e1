#include "cli/batch/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <string>

#include "cli/terminal.h"

namespace bitsal::cli {

Progress::Progress(std::int64_t total)
    : total_(total), visible_(total > 1 && ::isatty(STDERR_FILENO) != 0) {
    show();
}

Progress::~Progress() { show_status(""); }

void Progress::drew_one() {
    ++drawn_;
    show();
}

void Progress::skip(std::int64_t count) {
    skipped_ += count;
    show();
}

void Progress::show() {
    const Clock::time_point now = Clock::now();
    if (!visible_ || now < next_update_) {
        return;
    }
    next_update_ = now + std::chrono::milliseconds(100);
    constexpr int width = 24;
    const std::int64_t done = drawn_ + skipped_;
    std::string line =
        fmt::format("[{:<{}}] {}/{}", std::string(width * done / total_, '#'), width, done, total_);
    if (drawn_ > 0) {
        const double rate = drawn_ / std::chrono::duration<double>(now - start_).count();
        const auto left = static_cast<std::int64_t>((total_ - done) / rate);
        line += fmt::format("  {:.1f}/s  {}:{:02} left", rate, left / 60, left % 60);
    }
    show_status(line);
}

}  // namespace bitsal::cli
