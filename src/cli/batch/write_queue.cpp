#include "cli/batch/write_queue.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/terminal.h"

namespace bitsal::cli {
namespace {

/// For copies of frames. Frames that are larger than this are written before the next is drawn.
constexpr std::size_t waiting_bytes = std::size_t{256} << 20;

std::size_t bytes_in(const Frame& frame) {
    return frame.image.rgba.size() + sizeof(std::uint32_t) * frame.ids.size() +
           sizeof(float) * (frame.linear.values.size() + frame.display.values.size() +
                            frame.depth.values.size() + frame.normals.values.size());
}

/// All are encoded before any is written, so that a failure to encode leaves no half of a set.
void encode_and_write(const Frame& frame, const std::vector<PendingFile>& files,
                      const std::shared_future<void>& previous) {
    std::vector<std::string> encoded;
    for (const auto& [file, encode] : files) {
        try {
            encoded.push_back(encode(frame));
        } catch (const std::exception& error) {
            throw WriteFailure(fmt::format("{}: {}", file.path().string(), message_of(error)));
        }
    }
    if (previous.valid()) {
        previous.get();
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
        files[i].file.write(encoded[i]);
    }
}

}  // namespace

void WriteQueue::push(const Frame& frame, std::vector<PendingFile> files,
                      std::size_t most_waiting) {
    const std::size_t room = std::min(most_waiting, waiting_bytes / bytes_in(frame));
    if (room == 0) {
        finish();
        encode_and_write(frame, files, {});
        return;
    }
    wait_until_left(room - 1);
    auto previous = waiting_.empty() ? std::shared_future<void>() : waiting_.back();
    // A task lets go of what it holds, or each would keep all earlier ones alive.
    waiting_.emplace_back(std::async(
        std::launch::async, [copy = frame, files = std::move(files), previous]() mutable {
            encode_and_write(std::exchange(copy, {}), files, std::exchange(previous, {}));
        }));
}

void WriteQueue::wait_until_left(std::size_t count) {
    // Those that are done go too, so that a failure is seen early.
    while (waiting_.size() > count ||
           (!waiting_.empty() &&
            waiting_.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
        waiting_.front().get();
        waiting_.pop_front();
    }
}

}  // namespace bitsal::cli
