#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace bitsal::viewer {

/// How other threads hand their results to the window's thread, which owns all state.
class Inbox {
public:
    /// `wake` is called on the posting thread, to end the window's sleep.
    explicit Inbox(std::function<void()> wake) : wake_(std::move(wake)) {}

    void post(std::function<void()> message) {
        {
            const std::lock_guard lock(mutex_);
            messages_.push_back(std::move(message));
        }
        posted_.notify_one();
        wake_();
    }

    void wait() {
        std::unique_lock lock(mutex_);
        posted_.wait(lock, [this] { return !messages_.empty(); });
    }

    void deliver() {
        std::unique_lock lock(mutex_);
        const auto messages = std::exchange(messages_, {});
        lock.unlock();
        for (const auto& message : messages) {
            message();
        }
    }

private:
    std::function<void()> wake_;
    std::mutex mutex_;
    std::condition_variable posted_;
    std::vector<std::function<void()>> messages_;
};

}  // namespace bitsal::viewer
