// Ctrl-C and its kin end the program at once, with a message, but never halfway through a file.
#pragma once

#include <functional>

namespace bitsal::cli {

void handle_signals();

/// A signal that arrives during `work` takes effect when it is over. One thread at a time.
void without_interruption(const std::function<void()>& work);

}  // namespace bitsal::cli
