// What leaves the viewer: screenshots, changes and commands. No file is ever replaced. Each
// function that writes returns a sentence for the user, or throws `Error`.
#pragma once

#include "viewer/changes.h"
#include "viewer/reloader.h"

namespace bitsal::viewer {

/// Writes NAME-1.png, or the next free number, in the working directory.
std::string save_screenshot(const Source& source, const Image& image);

/// Writes NAME-1.toml beside the input, from where it may extend it.
std::string save_changes(const Source& source, const Changes& changes, const Document& shown);

/// For a shell: the `bitsal debug` command that stops at this pixel of the picture on screen.
std::string debug_command(const Source& source, const Changes& changes, const Document& shown,
                          glm::ivec2 pixel);

}  // namespace bitsal::viewer
