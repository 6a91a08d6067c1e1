#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "viewer/controls.h"

namespace bitsal::viewer {

struct Source {
    std::filesystem::path path;
    LoadOptions options;
};

struct Reload {
    std::string error;                 ///< If set, there is no document, and no shaders.
    std::optional<Source> opened;      ///< Set if this is another input than the last.
    std::optional<Document> document;  ///< Unset if only shaders have changed.
    ShaderCatalog shaders;
};

/// Watches the files of a document, and loads and compiles them on a thread of its own. It asks
/// for their times, as notices of change do not cross network drives or a container's mounts.
class Reloader {
public:
    /// `report` is called on the reloader's thread.
    Reloader(Source source, Document document, ShaderCatalog shaders,
             std::function<void(Reload)> report);

    /// Loads another input, and watches that one if it is good.
    void open(Source source);
    void reload_now();

private:
    /// The time and size of each file.
    using Stamps =
        std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    void watch(const std::stop_token& stop);
    Stamps read_stamps() const;
    /// After a load. Stamps from before it count, so that a save during it is not missed.
    Stamps stamps_since(const Stamps& before) const;
    Reload load_another(const Source& source);
    Reload load_again(const Stamps& now, bool everything);

    Source source_;
    Document document_;
    ShaderCatalog shaders_;
    std::function<void(Reload)> report_;
    bool broken_ = false;
    Stamps good_;  ///< As of the last load that succeeded.

    std::mutex mutex_;  ///< For the two requests below.
    std::condition_variable_any requested_;
    std::optional<Source> to_open_;
    bool to_reload_ = false;

    std::jthread thread_;
};

}  // namespace bitsal::viewer
