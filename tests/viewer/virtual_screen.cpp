#include "virtual_screen.h"

#include <arpa/inet.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <stdexcept>

namespace bitsal::test {

Process::Process(std::vector<std::string> words, const std::filesystem::path& folder) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) {
        arguments[index] = words[index].data();
    }
    id_ = ::fork();
    if (id_ < 0) {
        throw std::runtime_error("cannot start " + words[0]);
    }
    if (id_ == 0) {
        ::prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (::chdir(folder.c_str()) == 0) {
            ::execvp(arguments[0], arguments.data());
        }
        ::_exit(127);
    }
}

Process::~Process() {
    if (!status()) {
        ::kill(id_, SIGTERM);
        ::waitpid(id_, nullptr, 0);
    }
}

std::optional<int> Process::status() {
    if (int raw = 0; !status_ && ::waitpid(id_, &raw, WNOHANG) == id_) {
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    }
    return status_;
}

double Process::cpu_seconds() const {
    clockid_t clock{};
    timespec time{};
    if (::clock_getcpuclockid(id_, &clock) != 0 || ::clock_gettime(clock, &time) != 0) {
        throw std::runtime_error("the process has ended");
    }
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

VirtualScreen::VirtualScreen(int width, int height) {
    std::string pattern = std::filesystem::temp_directory_path() / "bitsal-screen-XXXXXX";
    std::array<int, 2> ends{};
    if (::mkdtemp(pattern.data()) == nullptr || ::pipe(ends.data()) != 0) {
        throw std::runtime_error("cannot prepare for Xvfb");
    }
    folder_ = pattern;
    // The server finds a free display, and writes its number once it is ready.
    server_.emplace(std::vector<std::string>{
        "Xvfb", "-displayfd", std::to_string(ends[1]), "-fbdir", folder_, "-screen", "0",
        std::to_string(width) + "x" + std::to_string(height) + "x24", "-dpi", "96", "-nolisten",
        "tcp", "-nocursor", "-noreset", "-extension", "GLX"});
    ::close(ends[1]);
    std::string display = ":";
    for (char digit = 0; ::read(ends[0], &digit, 1) == 1 && digit != '\n';) {
        display += digit;
    }
    ::close(ends[0]);
    if (display == ":") {
        throw std::runtime_error("Xvfb did not start; `./dev packages tests` installs it");
    }
    ::setenv("DISPLAY", display.c_str(), 1);
    ::setenv("SDL_VIDEODRIVER", "x11", 1);
}

VirtualScreen::~VirtualScreen() {
    ::unsetenv("DISPLAY");
    server_.reset();
    std::filesystem::remove_all(folder_);
}

void VirtualScreen::input(const std::string& words) {
    if (std::system(("timeout 120 xdotool " + words).c_str()) != 0) {
        throw std::runtime_error("xdotool failed: " + words);
    }
}

void VirtualScreen::on_window(const std::string& words) {
    input("search --sync --name ' - bitsal$' " + words);
}

Image VirtualScreen::screenshot(int left, int top, int width, int height) const {
    // The screen is an XWD file: a big-endian header, a palette, then rows of B, G, R and a spare.
    std::ifstream file(folder_ / "Xvfb_screen0", std::ios::binary);
    std::array<std::uint32_t, 20> header{};
    file.read(reinterpret_cast<char*>(header.data()), sizeof header);
    const std::streamoff first_row = ntohl(header[0]) + 12 * ntohl(header[19]);
    const std::streamoff row_bytes = ntohl(header[12]);

    Image image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    for (int y = 0; y < height; ++y) {
        std::uint8_t* row = &image.rgba[std::size_t{4} * width * y];
        file.seekg(first_row + (top + y) * row_bytes + 4 * left);
        file.read(reinterpret_cast<char*>(row), 4 * width);
        for (std::uint8_t* pixel = row; pixel != row + 4 * width; pixel += 4) {
            const std::uint8_t blue = pixel[0];
            pixel[0] = pixel[2];
            pixel[2] = blue;
            pixel[3] = 255;
        }
    }
    return image;
}

}  // namespace bitsal::test
