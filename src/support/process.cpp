#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace bitsal {
namespace {

std::vector<char*> null_ended(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_in_c_locale() {
    std::vector<std::string> variables{"LC_ALL=C"};
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!std::string_view(*variable).starts_with("LC_ALL=")) {
            variables.emplace_back(*variable);
        }
    }
    return variables;
}

}  // namespace

ProcessResult run_process(std::vector<std::string> arguments) {
    std::vector<std::string> environment = environment_in_c_locale();
    int ends[2];
    if (::pipe2(ends, O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    pid_t child = 0;
    const int failure =
        ::posix_spawnp(&child, arguments.front().c_str(), &actions, nullptr,
                       null_ended(arguments).data(), null_ended(environment).data());
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(ends[1]);

    ProcessResult result;
    char block[4096];
    for (ssize_t got = 0; (got = TEMP_FAILURE_RETRY(::read(ends[0], block, sizeof block))) > 0;) {
        result.output.append(block, got);
    }
    ::close(ends[0]);
    if (failure != 0) {
        throw std::system_error(failure, std::generic_category());
    }
    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(child, &status, 0));
    result.succeeded = status == 0;
    return result;
}

}  // namespace bitsal
