// Runs this same command again, under gdb. bitsal_gdb.py does the stopping.
#include <bitsal/error.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "cli/job.h"
#include "cli/question.h"

namespace bitsal::cli {
namespace {

/// The command line of the program that gdb runs. It draws the frame on one thread.
std::vector<std::string> debugged_command(const Arguments& arguments) {
    std::vector<std::string> words{std::filesystem::canonical("/proc/self/exe"), "debug",
                                   std::filesystem::path(".") / input_path(arguments), "--replay",
                                   "--threads=1"};
    const std::vector<OptionGroup> groups =
        with_drawing_options(with_question_options({{"--stage", "NAME"}}));
    for (const OptionGroup& group : groups) {
        for (const Option& option : group.options) {
            // With `--simd step`, gdb would look at every pixel of the frame on its way.
            if (option.names == "INPUT" || option.names == "--threads" ||
                option.names == "--simd") {
                continue;
            }
            for (const std::string& value : arguments.all(option.names)) {
                words.push_back(option.value.empty() ? option.names : option.names + "=" + value);
            }
        }
    }
    return words;
}

[[noreturn]] void become_gdb(const Arguments& arguments) {
    // Only the step build has symbols, and gdb's remark that the program has none would alarm.
    std::vector<std::string> words{"gdb", "-quiet",          "-iex", "set print symbol-loading off",
                                   "-x",  debugger_script(), "-ex",  "run"};
    const std::vector<std::string> command = debugged_command(arguments);
    words.insert(words.end(), arguments.passed_on.begin(), arguments.passed_on.end());
    words.emplace_back("--args");
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    ::execvp(argv[0], argv.data());
    throw Error(
        fmt::format("cannot start gdb: {}; is the package gdb installed?", std::strerror(errno)));
}

Status run_debug(const Arguments& arguments) {
    if (!arguments.has("--pixel") && !arguments.has("--triangle")) {
        throw Error("debug needs --pixel X,Y or --triangle NODE:N, or both");
    }
    ReplayRequest request{.pixel = chosen_pixel(arguments)};
    request.stage = arguments.last("--stage").value_or(request.stage);
    Job job(arguments);
    request.triangle = chosen_element(arguments, "--triangle", job.document().scene);
    // A rehearsal, unless this is the run under gdb: a mistake is better told without a debugger.
    job.explain().replay(request);
    if (!arguments.has("--replay")) {
        become_gdb(arguments);
    }
    return job.report();
}

const Registration debug_registration([] {
    return Command{
        .name = "debug",
        .summary = "Start gdb, stopped in a stage for one pixel or triangle",
        .rank = 40,
        .groups = with_drawing_options(with_question_options(
            {{"--stage", "NAME",
              "vertex (default), clip, cull, raster, cutout, depth, fragment, shadow, blend, "
              "screen or god-rays"},
             {"--replay", "", "Only run the replay, for a debugger that is already attached"}})),
        .footer =
            "Words after -- go to gdb. In gdb, `continue` goes to the next stage.\n"
            "Example: bitsal debug model.glb --pixel 640,360 --stage raster",
        .run = run_debug,
        .passes_on = true};
});

}  // namespace
}  // namespace bitsal::cli
