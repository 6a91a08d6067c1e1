#pragma once

#include <set>

#include "io/files.h"
#include "io/gltf/budget.h"
#include "io/gltf/container.h"

namespace bitsal::io::gltf {

/// One glTF file while it is read: what all parts of the reader share.
class Asset {
public:
    Asset(const std::filesystem::path& path, const LoadOptions& options)
        : container(open_container(path)),
          json(path.string(), ByteReader().view(container.json)),
          root(json.root()),
          finder(path, options) {
        document.files.push_back(path);
        budget.count_stored(container.json.size() + container.binary.value_or(Bytes()).size());
    }

    /// Says each thing once.
    void warn(const std::string& message) {
        if (warned_.insert(message).second) {
            document.warnings.push_back(json.name() + ": " + message);
        }
    }

    const Container container;
    const JsonFile json;
    const Json root;
    const FileFinder finder;
    Budget budget;
    Document document;

private:
    std::set<std::string> warned_;
};

}  // namespace bitsal::io::gltf
