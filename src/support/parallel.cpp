#include "support/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <fstream>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

namespace bitsal {

int allowed_cpus() {
    const int visible = tbb::info::default_concurrency();
    // TBB sees the affinity mask, but not a container's quota. With no quota, the file says "max".
    double quota = 0;
    double period = 0;
    if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period) {
        return std::clamp(static_cast<int>(std::ceil(quota / period)), 1, visible);
    }
    return visible;
}

#ifdef BITSAL_THREAD_SANITIZER

// The sanitizer cannot see the synchronization inside TBB's binary, and reports false races.
struct Workers::Arena {
    explicit Arena(int /*count*/) {}

    static void run(int count, const std::function<void(int)>& work) {
        std::vector<std::jthread> threads;
        for (int worker = 1; worker < count; ++worker) {
            threads.emplace_back(work, worker);
        }
        work(0);
    }
};

#else

struct Workers::Arena {
    std::optional<tbb::global_control> more_threads_than_cores;
    tbb::task_arena arena;

    explicit Arena(int count) : arena(count) {
        if (count > tbb::info::default_concurrency()) {
            more_threads_than_cores.emplace(tbb::global_control::max_allowed_parallelism, count);
        }
    }

    void run(int count, const std::function<void(int)>& work) {
        arena.execute([&] {
            tbb::task_group group;
            for (int worker = 1; worker < count; ++worker) {
                group.run([&work, worker] { work(worker); });
            }
            group.run_and_wait([&] { work(0); });
        });
    }
};

#endif

Workers::Workers(int count) : count_(count) {}

Workers::~Workers() = default;

void Workers::for_each(std::size_t jobs, const Job& job) {
    std::atomic<std::size_t> next = 0;
    std::mutex failure_mutex;
    std::exception_ptr failure;
    std::size_t failed_index = jobs;
    // Each worker takes the next job as it finishes one, so uneven jobs balance themselves.
    const auto work = [&](int worker) {
        for (std::size_t index = next++; index < jobs; index = next++) {
            try {
                job(index, worker);
            } catch (...) {
                next = jobs;
                const std::scoped_lock lock(failure_mutex);
                if (index < failed_index) {
                    failed_index = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    const auto start = std::chrono::steady_clock::now();
    const int busy = static_cast<int>(std::min<std::size_t>(count_, jobs));
    if (busy <= 1) {
        work(0);
    } else {
        if (!arena_) {
            arena_ = std::make_unique<Arena>(count_);
        }
        arena_->run(busy, work);
    }
    if (jobs > 1) {
        const auto elapsed = std::chrono::steady_clock::now() - start;
        shared_milliseconds_ += std::chrono::duration<double, std::milli>(elapsed).count();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void Workers::for_each_in_stretches(std::size_t jobs, const Job& job) {
    struct alignas(64) Stretch {
        std::mutex mutex;
        std::size_t first = 0;
        std::size_t end = 0;
    };
    std::vector<Stretch> stretches(std::min<std::size_t>(count_, jobs));
    for (std::size_t index = 0; index < stretches.size(); ++index) {
        stretches[index].first = jobs * index / stretches.size();
        stretches[index].end = jobs * (index + 1) / stretches.size();
    }
    // It is called once for each index, so some stretch still has one.
    const auto take = [&](std::size_t worker) {
        for (std::size_t owner = worker;; owner = (owner + 1) % stretches.size()) {
            Stretch& stretch = stretches[owner];
            const std::scoped_lock lock(stretch.mutex);
            if (stretch.first < stretch.end) {
                return owner == worker ? stretch.first++ : --stretch.end;
            }
        }
    };
    for_each(jobs, [&](std::size_t /*turn*/, int worker) { job(take(worker), worker); });
}

double Workers::take_shared_milliseconds() { return std::exchange(shared_milliseconds_, 0); }

void parallel_for(std::size_t jobs, const std::function<void(std::size_t index)>& job) {
    Workers(jobs > 1 ? allowed_cpus() : 1).for_each(jobs, [&](std::size_t index, int /*worker*/) {
        job(index);
    });
}

}  // namespace bitsal
