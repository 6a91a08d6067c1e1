#include <exception>
#include <new>

#include "cli/command.h"
#include "cli/signals.h"
#include "cli/terminal.h"

int main(int argc, char** argv) {
    using namespace bitsal::cli;
    handle_signals();
    Status status = Status::failed;
    try {
        status = dispatch(argc, argv);
    } catch (const std::bad_alloc&) {
        tell("out of memory");
    } catch (const std::exception& error) {
        tell(error.what());
    }
    return static_cast<int>(status);
}
