#pragma once

#include <chrono>
#include <cstdint>

namespace bitsal::cli {

/// A bar on standard error, if that is a terminal and there is more than one picture.
class Progress {
public:
    explicit Progress(std::int64_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void drew_one();
    /// Pictures that took no time, and so say nothing about the time that is left.
    void skip(std::int64_t count);

private:
    using Clock = std::chrono::steady_clock;

    void show();

    std::int64_t total_;
    std::int64_t drawn_ = 0;
    std::int64_t skipped_ = 0;
    bool visible_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_update_ = start_;
};

}  // namespace bitsal::cli
