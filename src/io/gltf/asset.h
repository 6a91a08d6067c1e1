#pragma once

#include <mutex>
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
          json(path.string(), container.json),
          root(json.root()),
          finder(path, options) {
        document.files.push_back(path);
        budget.count_stored(container.json.size() + container.binary.value_or(Bytes()).size());
    }

    /// Any thread may call this.
    void warn(const std::string& message) {
        const std::scoped_lock lock(warnings_mutex_);
        warnings_.insert(json.name() + ": " + message);
    }

    /// Each warning once, in an order that no thread's timing decides.
    std::vector<std::string> warnings() const { return {warnings_.begin(), warnings_.end()}; }

    const Container container;
    const JsonFile json;
    const Json root;
    const FileFinder finder;
    Budget budget;
    Document document;

private:
    std::mutex warnings_mutex_;
    std::set<std::string> warnings_;
};

}  // namespace bitsal::io::gltf
