// A command is a description of its options and one function. To add one, write a file in
// commands/ that defines a `Registration`; commands/view.cpp is a short example.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/arguments.h"

namespace bitsal::cli {

/// The process's exit status.
enum class Status : std::uint8_t { done = 0, different = 1, failed = 2, missing_files = 3 };

struct Option {
    std::string names;  ///< Such as "-o,--output". A name without dashes is a required operand.
    /// What help calls the value. Empty for a switch. An operand's ends in "..." if it repeats.
    std::string value;
    std::string help;
};

inline Option json_option() { return {"--json", "", "Print one JSON document on standard output"}; }

/// Options that help lists under one heading.
struct OptionGroup {
    std::string heading;
    std::vector<Option> options;
};

struct Command {
    std::string name;
    std::string summary;
    int rank = 0;  ///< Help lists commands from the lowest rank up.
    std::vector<OptionGroup> groups;
    std::string footer;                         ///< Examples, shown at the end of its help.
    Status (*run)(const Arguments&) = nullptr;  ///< Throws `Error` to fail.
    /// Whether the words after "--" are for another program, and go to `Arguments::passed_on`.
    bool passes_on = false;
};

/// Defined at namespace scope, it adds a command to the program.
struct Registration {
    explicit Registration(Command (*describe)());
};

/// Every command, by rank.
std::vector<Command> registered_commands();

/// Runs the command that the command line names, or prints help or the version. Throws `Error`
/// for wrong usage.
Status dispatch(int argc, const char* const* argv);

}  // namespace bitsal::cli
