#include <exception>

#include "cli/command.h"
#include "cli/signals.h"
#include "cli/terminal.h"

int main(int argc, char** argv) {
    using namespace bitsal::cli;
    handle_signals();
    Status status = Status::failed;
    try {
        status = dispatch(argc, argv);
    } catch (const std::exception& error) {
        tell(message_of(error));
    }
    return static_cast<int>(status);
}
