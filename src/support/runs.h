#pragma once

#include <algorithm>

#include "support/parallel.h"

namespace bitsal {

constexpr std::size_t run_count(std::size_t count, std::size_t run) {
    return (count + run - 1) / run;
}

/// Calls `visit(first, end)` in parallel, on each run of at most `run` indices below `count`.
void for_each_run(Workers& workers, std::size_t count, std::size_t run, auto visit) {
    workers.for_each(run_count(count, run), [&](std::size_t index, int /*worker*/) {
        visit(index * run, std::min(index * run + run, count));
    });
}

}  // namespace bitsal
