#include "cli/signals.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <string_view>

namespace bitsal::cli {
namespace {

// Any thread may receive a signal, so masking it on the writing thread would not do. Each side
// sets its own variable before it reads the other's, so one of them always acts.
std::atomic<bool> signals_deferred = false;
std::atomic<int> received_signal = 0;

/// Dying of the signal itself is what makes a shell stop the loop that runs this program.
void die_of(int signal) {
    // On a terminal, the line already holds "^C" and perhaps a progress bar.
    const std::string_view message =
        std::string_view("\nbitsal: interrupted\n").substr(::isatty(STDERR_FILENO) != 0 ? 0 : 1);
    [[maybe_unused]] const auto written = ::write(STDERR_FILENO, message.data(), message.size());
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void on_signal(int signal) {
    received_signal = signal;
    if (!signals_deferred) {
        const int interrupted_errno = errno;
        die_of(signal);  // The signal that it raises waits until this handler returns.
        errno = interrupted_errno;
    }
}

struct Deferral {
    Deferral() { signals_deferred = true; }
    ~Deferral() {
        signals_deferred = false;
        if (const int signal = received_signal; signal != 0) {
            die_of(signal);
        }
    }
};

}  // namespace

void handle_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // What `nohup` or a shell has told this process to ignore stays ignored.
        if (std::signal(signal, on_signal) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
    // Past a file size limit, the write then fails like any other.
    std::signal(SIGXFSZ, SIG_IGN);
}

void without_interruption(const std::function<void()>& work) {
    const Deferral deferral;
    work();
}

}  // namespace bitsal::cli
