// Numbers as aligned text.
#pragma once

#include <bitsal/explain.h>

namespace bitsal::inspect {

/// A table with a column for each value and a row for each step. The numbers of a column share
/// their count of decimals, so that the points line up.
std::string as_table(const std::vector<Step>& rows, int indent);

/// A line for each value: its name, then its numbers.
std::string as_list(const std::vector<Step::Value>& values, int indent, int digits = 5);

/// Four lines, with enough digits to compare with an engine's floats.
std::string as_grid(const glm::dmat4& matrix, int indent);

}  // namespace bitsal::inspect
