// The only file that sees CLI11, which is slow to compile. It splits the command line and prints
// help; values stay text for the commands to read.
#include <bitsal/error.h>
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>

#include "cli/command.h"
#include "cli/terminal.h"

namespace bitsal::cli {
namespace {

constexpr const char* program_footer =
    "`bitsal COMMAND --help` lists a command's options.\n"
    "Exit status: 0 done; 1 the compared pictures differ; 2 wrong usage, bad input or a failed\n"
    "write; 3 drawn, but without a texture or material file that the input names.";

void declare_option(CLI::App& parser, const Option& option, const std::string& heading) {
    if (option.value.empty()) {
        parser.add_flag(option.names)
            ->description(option.help)
            ->group(heading)
            ->disable_flag_override();
        return;
    }
    CLI::Option* declared = parser.add_option(option.names)->description(option.help);
    declared->option_text(option.value)->expected(1);
    if (option.names.starts_with('-')) {
        declared->group(heading)->take_all();
    } else {
        declared->required();
        if (option.value.ends_with("...")) {
            declared->expected(1, -1)->allow_extra_args();
        }
    }
}

void declare_options(CLI::App& parser, const Command& command) {
    parser.footer(command.footer);
    for (const OptionGroup& group : command.groups) {
        for (const Option& option : group.options) {
            declare_option(parser, option, group.heading);
        }
    }
}

Arguments arguments_of(const CLI::App& parser) {
    Arguments arguments;
    for (const CLI::Option* option : parser.get_options()) {
        if (!option->empty()) {
            arguments.given[option->get_name()] = option->results();
        }
    }
    return arguments;
}

[[noreturn]] void refuse_usage(const CLI::App& program, std::string_view cause) {
    const std::vector<CLI::App*> chosen = program.get_subcommands();
    throw Error(fmt::format("{} (see `bitsal {}--help`)", cause,
                            chosen.empty() ? "" : chosen.front()->get_name() + " "));
}

/// Only the first is named: the value of a misspelled option makes later words look wrong too.
void refuse_leftovers(const CLI::App& program) {
    for (const std::string& word : program.remaining(true)) {
        if (word == "--") {
            continue;
        }
        const char* kind = program.get_subcommands().empty() ? "unknown command" : "extra argument";
        refuse_usage(program,
                     fmt::format("{} '{}'", word.starts_with('-') ? "unknown option" : kind, word));
    }
}

}  // namespace

Status dispatch(int argc, const char* const* argv) {
    CLI::App program("A software rasterizer: draws 3D models and scenes on the CPU.", "bitsal");
    program.allow_extras()->require_subcommand(0, 1)->footer(program_footer);
    program.set_help_flag("-h,--help", "Print this help");
    program.set_version_flag("--version", "bitsal " BITSAL_VERSION, "Print the version");
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.get_formatter()->label("Positionals", "Arguments");

    if (argc == 2 && argv[1] == std::string_view("help")) {
        return dispatch(2, std::array{argv[0], "--help"}.data());
    }
    const std::vector<Command> commands = registered_commands();
    const Command* chosen = nullptr;
    for (const Command& command : commands) {
        CLI::App* parser = program.add_subcommand(command.name, command.summary)->group("Commands");
        if (argc > 1 && command.name == argv[1]) {
            chosen = &command;
            declare_options(*parser, command);
        }
    }
    const auto* const end = argv + argc;
    const auto* const own_end =
        chosen && chosen->passes_on ? std::find(argv, end, std::string_view("--")) : end;

    try {
        program.parse(static_cast<int>(own_end - argv), argv);
    } catch (const CLI::CallForHelp&) {
        print(program.help());
        return Status::done;
    } catch (const CLI::CallForVersion& version) {
        print(fmt::format("{}\n", version.what()));
        return Status::done;
    } catch (const CLI::ParseError& error) {
        refuse_leftovers(program);
        refuse_usage(program, error.what());
    }
    refuse_leftovers(program);
    if (!chosen) {
        refuse_usage(program, "no command given; `bitsal render MODEL` draws a model");
    }
    Arguments arguments = arguments_of(*program.get_subcommand(chosen->name));
    arguments.passed_on.assign(own_end == end ? end : own_end + 1, end);
    return chosen->run(arguments);
}

}  // namespace bitsal::cli
