#include <cstdlib>
#include <exception>
#include <mutex>

#include "cli/command.h"
#include "cli/signals.h"
#include "cli/terminal.h"

namespace bitsal::cli {
namespace {

/// TBB's threads start one another, and nothing can catch their failure to.
[[noreturn]] void end_with_uncaught_error() {
    if (!std::current_exception()) {
        std::abort();
    }
    static std::mutex first_to_fail;
    first_to_fail.lock();
    try {
        throw;
    } catch (const std::exception& error) {
        tell(message_of(error));
    } catch (...) {
        std::abort();
    }
    std::_Exit(static_cast<int>(Status::failed));
}

}  // namespace
}  // namespace bitsal::cli

int main(int argc, char** argv) {
    using namespace bitsal::cli;
    handle_signals();
    std::set_terminate(end_with_uncaught_error);
    Status status = Status::failed;
    try {
        status = dispatch(argc, argv);
    } catch (const std::exception& error) {
        tell(message_of(error));
    }
    return static_cast<int>(status);
}
