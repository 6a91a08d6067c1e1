#include "viewer/reloader.h"

#include <bitsal/image_file.h>
#include <strings.h>

#include <algorithm>
#include <utility>

namespace bitsal::viewer {
namespace {

constexpr std::chrono::milliseconds watch_period(120);

bool has_extension(const std::filesystem::path& path,
                   std::initializer_list<const char*> extensions) {
    return std::ranges::any_of(extensions, [&](const char* extension) {
        return ::strcasecmp(path.extension().c_str(), extension) == 0;
    });
}

bool is_picture(const std::filesystem::path& path) {
    return has_extension(path, {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp"});
}

}  // namespace

Reloader::Reloader(Source source, Document document, ShaderCatalog shaders,
                   std::function<void(Reload)> report)
    : source_(std::move(source)),
      document_(std::move(document)),
      shaders_(std::move(shaders)),
      report_(std::move(report)),
      good_(read_stamps()),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void Reloader::open(Source source) {
    const std::lock_guard lock(mutex_);
    to_open_ = std::move(source);
    requested_.notify_one();
}

void Reloader::reload_now() {
    const std::lock_guard lock(mutex_);
    to_reload_ = true;
    requested_.notify_one();
}

Reloader::Stamps Reloader::read_stamps() const {
    Stamps stamps;
    std::error_code ignored;  // A file that is gone gets a stamp like any other.
    const auto add = [&](const std::filesystem::path& file) {
        stamps[file] = {last_write_time(file, ignored), file_size(file, ignored)};
    };
    std::ranges::for_each(document_.files, add);
    for (const auto& [name, shader] : shaders_) {
        std::ranges::for_each(shader.files, add);
    }
    // What is broken or missing may be a file that no load has listed yet, most likely a neighbor.
    if (broken_ || !document_.missing.empty()) {
        constexpr std::size_t most_files = 1000;
        for (std::filesystem::directory_iterator entry(absolute(source_.path).parent_path(),
                                                       ignored);
             entry != end(entry) && stamps.size() < most_files; entry.increment(ignored)) {
            if (is_shader_file(entry->path()) || is_picture(entry->path()) ||
                has_extension(entry->path(), {".h", ".toml", ".mtl", ".bin"})) {
                add(entry->path());
            }
        }
    }
    return stamps;
}

Reloader::Stamps Reloader::stamps_since(const Stamps& before) const {
    Stamps stamps = read_stamps();
    for (auto& [file, stamp] : stamps) {
        stamp = before.contains(file) ? before.at(file) : stamp;
    }
    return stamps;
}

void Reloader::watch(const std::stop_token& stop) {
    Stamps tried = good_;
    Stamps last_seen = good_;
    while (true) {
        std::unique_lock lock(mutex_);
        requested_.wait_for(lock, stop, watch_period, [this] { return to_open_ || to_reload_; });
        const std::optional<Source> another = std::exchange(to_open_, {});
        const bool forced = std::exchange(to_reload_, false);
        lock.unlock();
        if (stop.stop_requested()) {
            return;
        }
        const Stamps now = read_stamps();
        // A file that is still being written is left until it holds still.
        const bool settled = now == std::exchange(last_seen, now);
        if (another) {
            Reload reload = load_another(*another);
            tried = reload.document ? good_ : tried;
            report_(std::move(reload));
        } else if (forced || (settled && now != tried)) {
            report_(load_again(now, forced));
            tried = stamps_since(now);
        }
    }
}

Reload Reloader::load_another(const Source& source) try {
    Document document = load(source.path, source.options);
    shaders_ = describe_shaders(document);
    source_ = source;
    document_ = std::move(document);
    good_ = read_stamps();
    broken_ = false;
    return {.opened = source, .document = document_, .shaders = shaders_};
} catch (const std::exception& error) {
    return {.error = error.what(), .opened = source};
}

Reload Reloader::load_again(const Stamps& now, bool everything) try {
    everything = everything || broken_ || !document_.missing.empty();
    for (const std::filesystem::path& file : document_.files) {
        if (now.at(file) != good_[file]) {
            everything = everything || !has_extension(file, {".cpp", ".h"});
            // Textures are decoded when first drawn, which is too late to keep the last picture.
            if (is_picture(file) && exists(file)) {
                read_image(file);
            }
        }
    }
    // A shader's change leaves the meshes and textures as they are, prepared.
    Reload reload;
    if (everything) {
        reload.document = load(source_.path, source_.options);
    }
    reload.shaders = shaders_ = describe_shaders(everything ? *reload.document : document_);
    document_ = reload.document.value_or(document_);
    broken_ = false;
    good_ = stamps_since(now);
    return reload;
} catch (const std::exception& error) {
    broken_ = true;
    return {.error = error.what()};
}

}  // namespace bitsal::viewer
