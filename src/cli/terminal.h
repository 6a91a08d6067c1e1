// Names in files are other people's text, and a terminal obeys the control codes that it is sent.
#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace bitsal::cli {

/// Spells out control characters and invalid UTF-8, as in `\x1b`.
std::string printable(std::string_view text);
/// The same, but line breaks stay.
std::string printable_lines(std::string_view text);

/// Writes to standard output, as it is. Throws `Error` if the write fails.
void print(std::string_view text);

/// Writes "bitsal: MESSAGE" to standard error, made printable. Further lines are indented, so
/// that no name can pose as a message of its own.
void tell(std::string_view message);

/// What to tell of an exception.
std::string message_of(const std::exception& error);

/// Shows one line on standard error, in place of the last. A message or an empty line erases it.
void show_status(std::string_view line);

}  // namespace bitsal::cli
