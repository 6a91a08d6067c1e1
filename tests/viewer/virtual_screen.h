// An X server of its own, with a mouse and keyboard to work and a screen to look at.
#pragma once

#include <bitsal/image.h>
#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace bitsal::test {

/// A child process, which never outlives this object or this process.
class Process {
public:
    explicit Process(std::vector<std::string> words, const std::filesystem::path& folder = ".");
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Unset while it runs.
    std::optional<int> status();
    /// Of all its threads, so far.
    double cpu_seconds() const;

private:
    pid_t id_;
    std::optional<int> status_;
};

/// While it exists, DISPLAY names it.
class VirtualScreen {
public:
    VirtualScreen(int width, int height);
    VirtualScreen(const VirtualScreen&) = delete;
    VirtualScreen& operator=(const VirtualScreen&) = delete;
    ~VirtualScreen();

    /// Runs `xdotool` with these words. Throws if it fails.
    static void input(const std::string& words);
    /// As `input`, for commands on the viewer's window, which it waits for.
    static void on_window(const std::string& words);

    Image screenshot(int left, int top, int width, int height) const;
    const Process& server() const { return *server_; }

private:
    std::filesystem::path folder_;
    std::optional<Process> server_;
};

}  // namespace bitsal::test
