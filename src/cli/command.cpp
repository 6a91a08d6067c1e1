#include "cli/command.h"

#include <algorithm>

namespace bitsal::cli {
namespace {

/// A function, so that the list exists whichever file's registration runs first.
std::vector<Command (*)()>& command_descriptions() {
    static std::vector<Command (*)()> descriptions;
    return descriptions;
}

}  // namespace

Registration::Registration(Command (*describe)()) { command_descriptions().push_back(describe); }

std::vector<Command> registered_commands() {
    std::vector<Command> commands;
    for (const auto describe : command_descriptions()) {
        Command command = describe();
        const auto place = std::ranges::upper_bound(commands, command.rank, {}, &Command::rank);
        commands.insert(place, std::move(command));
    }
    return commands;
}

}  // namespace bitsal::cli
