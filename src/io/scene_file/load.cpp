#include <bitsal/error.h>
#include <bitsal/load.h>

#include "io/readers.h"

namespace bitsal {

Document load(const std::filesystem::path& path, const LoadOptions& options) {
    Document document = io::read_model(path, options);
    apply_flags(document.settings, options.flags);
    validate(document.settings);
    return document;
}

}  // namespace bitsal
