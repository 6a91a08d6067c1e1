#include "viewer/saving.h"

#include <bitsal/image_file.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>

namespace bitsal::viewer {
namespace {

std::filesystem::path free_name(const std::filesystem::path& folder, const Source& source,
                                std::string_view extension) {
    for (int number = 1;; ++number) {
        std::filesystem::path path =
            folder / fmt::format("{}-{}{}", source.path.stem().string(), number, extension);
        if (std::error_code ignored; !exists(symlink_status(path, ignored))) {
            return path;
        }
    }
}

std::string shell_word(const std::string& text) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("_-.,/=:+").find(c) != std::string::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) {
        return text;
    }
    std::string quoted = "'";
    for (const char c : text) {
        quoted += c == '\'' ? R"('\'')" : std::string(1, c);
    }
    return quoted + "'";
}

/// The options that no scene file can hold.
std::string access_options(const LoadOptions& options) {
    std::string words = options.allow_code ? " --allow-code" : "";
    for (const std::filesystem::path& root : options.roots) {
        words += " --root=" + shell_word(root);
    }
    return options.scene.empty() ? words : words + " --scene=" + shell_word(options.scene);
}

}  // namespace

std::string save_screenshot(const Source& source, const Image& image) {
    const std::filesystem::path path = free_name("", source, ".png");
    write_png(path, image);
    return "Saved " + path.string();
}

std::string save_changes(const Source& source, const Changes& changes, const Document& shown) {
    std::filesystem::path folder = source.path.parent_path();
    LoadOptions needed = source.options;
    if (!folder.empty() && ::access(folder.c_str(), W_OK) != 0) {
        needed.roots.push_back(std::exchange(folder, ""));
    }
    needed.allow_code = needed.allow_code || is_shader_file(shown.settings.shader);

    const std::filesystem::path path = free_name(folder, source, ".toml");
    save_overrides(path, source.path, as_overrides(changes, shown, source.options));
    std::string sentence = "Saved " + path.string();
    if (const std::string left_out = left_out_of_overrides(changes); !left_out.empty()) {
        sentence += ", without the " + left_out;
    }
    const std::string options = access_options(needed);
    return options.empty() ? sentence : sentence + "; open it with" + options;
}

std::string debug_command(const Source& source, const Changes& changes, const Document& shown,
                          glm::ivec2 pixel) {
    const std::string input = source.path.string();
    std::string command = fmt::format("bitsal debug {} --pixel {},{}{}",
                                      shell_word(input.starts_with('-') ? "./" + input : input),
                                      pixel.x, pixel.y, access_options(source.options));
    for (const std::string& override : as_overrides(changes, shown, source.options)) {
        // A pixel's history is that of the whole frame, whichever stage is on screen.
        if (!override.starts_with("stages.") || override.starts_with("stages.mistake")) {
            command += " --set " + shell_word(override);
        }
    }
    return command;
}

}  // namespace bitsal::viewer
