#include <atomic>
#include <vector>

#include "catch.h"
#include "support/parallel.h"

namespace bitsal::test {

TEST_CASE("Stretches run each index once, however many workers share them") {
    Workers workers(GENERATE(1, 2, 7));
    const std::size_t jobs = GENERATE(0, 1, 3, 1000);
    std::vector<std::atomic<int>> runs(jobs);
    workers.for_each_in_stretches(jobs,
                                  [&](std::size_t index, int /*worker*/) { ++runs.at(index); });
    CHECK(std::vector<int>(runs.begin(), runs.end()) == std::vector(jobs, 1));
}

}  // namespace bitsal::test
