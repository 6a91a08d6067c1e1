// A target hands any bytes to a group of readers and validators. They may refuse them with `Error`;
// another exception, a sanitizer's report or a long wait is a fault. docs/fuzzing.md is the manual.
#pragma once

#include <bitsal/renderer.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace bitsal::fuzz {

/// The inputs that each target starts from, in a folder of its name.
inline const std::filesystem::path seed_folder = BITSAL_SOURCE_DIR "/tests/fuzz/seeds";

/// Why the input was refused, if it was.
std::optional<std::string> run_target(const std::string& target, std::string_view input);

/// An input holds several files, or a file and arguments, with a line of "=====" between them.
/// This returns the first part that is left.
std::string_view take_part(std::string_view& input);

/// Saves a file in this process's own copy of `seed_folder`, so it may name any seed.
std::filesystem::path save(const std::string& name, std::string_view bytes);

/// One renderer serves every input, as it would a program that goes on after an error.
Renderer& renderer();

/// Validates the settings as they are, and then draws with those that cost time turned down.
const Frame& render_small(const Scene& scene, Settings settings, const Outputs& outputs = {});

Scene one_triangle();

/// Reads the input as a list of changes that a program makes to a scene, and draws the result.
void edit_and_render(std::string_view input);

}  // namespace bitsal::fuzz
