#pragma once

#include <span>
#include <string>
#include <string_view>

namespace bitsal {

/// The end of a message about an unknown name: "; did you mean 'camera'?" if one of `names` is
/// close to it, or else a list of the nearest.
std::string suggest_name(std::string_view unknown, std::span<const std::string_view> names);

}  // namespace bitsal
