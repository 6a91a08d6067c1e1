// What `explain` and `debug` have in common: the options that pick a pixel or a triangle.
#pragma once

#include <bitsal/explain.h>

#include "cli/command.h"

namespace bitsal::cli {

/// --pixel, --triangle, --instance and --pass, then a command's `own`.
std::vector<Option> with_question_options(const std::vector<Option>& own);

std::optional<glm::ivec2> chosen_pixel(const Arguments& arguments);
/// `option` is one whose value is NODE:N.
std::optional<Element> chosen_element(const Arguments& arguments, std::string_view option,
                                      const Scene& scene);

}  // namespace bitsal::cli
