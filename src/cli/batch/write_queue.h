// Encodes frames on other threads while the next is drawn, and writes them in order.
#pragma once

#include <bitsal/renderer.h>

#include <deque>
#include <functional>
#include <future>
#include <string>
#include <vector>

#include "cli/output.h"

namespace bitsal::cli {

struct PendingFile {
    OutputFile file;
    std::function<std::string(const Frame&)> encode;
};

/// Its functions throw the first `WriteFailure`, after which nothing more is written.
class WriteQueue {
public:
    /// At most `most_waiting` frames are behind the one being drawn. With none, `push` does all of
    /// its work at once, and copies nothing.
    void push(const Frame& frame, std::vector<PendingFile> files, std::size_t most_waiting);

    void finish() { wait_until_left(0); }

private:
    void wait_until_left(std::size_t count);

    std::deque<std::shared_future<void>> waiting_;
};

}  // namespace bitsal::cli
