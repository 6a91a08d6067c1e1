#include "cli/question.h"

#include <bitsal/error.h>
#include <fmt/core.h>

#include <limits>

namespace bitsal::cli {

std::vector<Option> with_question_options(const std::vector<Option>& own) {
    std::vector<Option> options{
        {"--pixel", "X,Y", "A pixel; 0,0 is top left"},
        {"--triangle", "NODE:N", "A node's triangle, from 0 in the file's order"},
        {"--instance", "N", "Which copy of an instanced node; default 0"},
        {"--pass", "N", "Which pass of its material; default: the first that draws front faces"}};
    options.insert(options.end(), own.begin(), own.end());
    return options;
}

std::optional<glm::ivec2> chosen_pixel(const Arguments& arguments) {
    const auto pixel = arguments.integer_pair("--pixel", "X,Y", 0, 1'000'000);
    return pixel ? std::optional(glm::ivec2(pixel->first, pixel->second)) : std::nullopt;
}

std::optional<Element> chosen_element(const Arguments& arguments, std::string_view option,
                                      const Scene& scene) {
    const std::optional<std::string> text = arguments.last(option);
    if (!text) {
        return {};
    }
    Element element;
    try {
        element = element_named(scene, *text);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", option, error.what()));
    }
    constexpr int most = std::numeric_limits<int>::max();
    element.instance = arguments.integer("--instance", 0, most).value_or(0);
    element.pass = arguments.integer("--pass", 0, most);
    return element;
}

}  // namespace bitsal::cli
