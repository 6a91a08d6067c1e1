#include "cli/format.h"

#include <bitsal/error.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <strings.h>

#include <array>

namespace bitsal::cli {

std::string_view extension_of(Format format) {
    constexpr std::array extensions{".png", ".png", ".exr", ".rgba", ".npy", ".json"};
    return extensions.at(static_cast<std::size_t>(format));
}

bool has_extension(const std::filesystem::path& name, Format format) {
    return ::strcasecmp(name.extension().c_str(), extension_of(format).data()) == 0;
}

Format format_of(std::string_view flag, const std::filesystem::path& name,
                 const std::vector<Format>& allowed) {
    if (!name.has_filename()) {
        throw Error(fmt::format("{} must name a file, not '{}'", flag, name.string()));
    }
    std::vector<std::string_view> extensions;
    for (const Format format : allowed) {
        extensions.push_back(extension_of(format));
        if (!name.has_extension() || has_extension(name, format)) {
            return format;
        }
    }
    throw Error(fmt::format("{} must end in {}, and '{}' does not", flag,
                            fmt::join(extensions, " or "), name.string()));
}

}  // namespace bitsal::cli
