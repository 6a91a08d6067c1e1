// All of bitsal's threading. Nothing else knows that it is TBB.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace bitsal {

/// The CPUs that this process may use, given its affinity mask and its container's quota.
int allowed_cpus();

/// A fixed number of workers, of which the calling thread is one.
class Workers {
public:
    /// `worker` is below `count()`, and no two jobs that run at once share it.
    using Job = std::function<void(std::size_t index, int worker)>;

    explicit Workers(int count);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    int count() const { return count_; }

    /// Runs `job` for each index below `jobs`, started in order, and returns when all are done.
    /// If some throw, it rethrows the exception of the lowest index.
    void for_each(std::size_t jobs, const Job& job);

    /// The same in another order: each worker goes through its own stretch of the indices, and then
    /// takes from the end of another's. Workers then seldom write next to each other, and find in
    /// their own caches what the loop before left there.
    void for_each_in_stretches(std::size_t jobs, const Job& job);

    /// The time spent in loops of more than one job since this was last called.
    double take_shared_milliseconds();

private:
    struct Arena;

    int count_;
    double shared_milliseconds_ = 0;
    std::unique_ptr<Arena> arena_;
};

/// `Workers::for_each` on all allowed CPUs, for work outside a renderer.
void parallel_for(std::size_t jobs, const std::function<void(std::size_t index)>& job);

}  // namespace bitsal
