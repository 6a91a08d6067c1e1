// Names in files are other people's text, and a terminal obeys the control codes that it is sent.
#pragma once

#include <string>
#include <string_view>

namespace bitsal::cli {

/// Spells out control characters and invalid UTF-8, as in `\x1b`.
std::string printable(std::string_view text);

/// Writes to standard output, as it is. Throws `Error` if the write fails.
void print(std::string_view text);

/// Writes "bitsal: MESSAGE" to standard error, made printable. Further lines are indented, so
/// that no name can pose as a message of its own.
void tell(std::string_view message);

}  // namespace bitsal::cli
