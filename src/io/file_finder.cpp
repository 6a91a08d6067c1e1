// Models name their files as they were on the author's machine. The search forgives that, but it
// lists only the folders that a name leads through, each once, and never walks a tree.
#include <bitsal/error.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <span>

#include "io/files.h"

namespace bitsal::io {

namespace fs = std::filesystem;

/// Folder contents by lowercase name.
class FileFinder::Listings {
public:
    /// The entry of `folder` with that name, or else with that name in another letter case.
    std::optional<fs::path> entry(const fs::path& folder, const std::string& name) {
        if (std::error_code ignored; fs::exists(folder / name, ignored)) {
            return folder / name;
        }
        const std::scoped_lock lock(mutex_);
        const auto [listing, is_new] = folders_.try_emplace(folder);
        if (is_new) {
            listing->second = list(folder);
        }
        const auto found = listing->second.find(lowercase(name));
        return found == listing->second.end() ? std::nullopt
                                              : std::optional(folder / found->second);
    }

private:
    using Names = std::map<std::string, std::string>;

    static Names list(const fs::path& folder) {
        constexpr std::size_t most_entries = 200'000;
        Names names;
        std::error_code error;
        for (fs::directory_iterator at(folder / ".", error), end;
             !error && at != end && names.size() < most_entries; at.increment(error)) {
            // Of two spellings the greater wins, so the order on disk does not matter.
            const std::string name = at->path().filename();
            std::string& kept = names[lowercase(name)];
            kept = std::max(kept, name);
        }
        return names;
    }

    std::mutex mutex_;
    std::map<fs::path, Names> folders_;
};

FileFinder::FileFinder(const fs::path& input, const LoadOptions& options)
    : input_(input), folders_{input.parent_path()}, listings_(std::make_shared<Listings>()) {
    std::error_code error;
    if (fs::is_symlink(input, error)) {
        folders_.push_back(fs::canonical(input, error).parent_path());
    }
    for (const auto& folders : {folders_, options.roots, std::vector<fs::path>{"."}}) {
        for (const fs::path& folder : folders) {
            if (fs::path root = fs::canonical(folder / ".", error); !error) {
                roots_.push_back(std::move(root));
            }
        }
    }
}

FileFinder FileFinder::beside(const fs::path& file) const {
    FileFinder finder = *this;
    finder.input_ = file;
    finder.folders_.insert(finder.folders_.begin(), file.parent_path());
    return finder;
}

bool FileFinder::may_reach(const fs::path& path) const {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical("." / path, error);
    return !error && std::ranges::any_of(roots_, [&](const fs::path& root) {
        return std::ranges::mismatch(root, resolved).in1 == root.end();
    });
}

bool FileFinder::may_read(const fs::path& path) const {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && may_reach(path);
}

std::optional<fs::path> FileFinder::find_by_trailing_parts(const fs::path& name) const {
    constexpr std::size_t most_parts = 12;
    const fs::path relative = name.relative_path();
    const std::vector<std::string> parts(relative.begin(), relative.end());
    // Other subfolders may hold other models, whose "diffuse.png" would be the wrong picture.
    for (const char* subfolder : {"", "textures", "texture", "tex", "maps", "images"}) {
        for (std::size_t count = std::min(parts.size(), most_parts); count > 0; --count) {
            for (const fs::path& folder : folders_) {
                auto path = *subfolder == '\0' ? folder : listings_->entry(folder, subfolder);
                for (const std::string& part : std::span(parts).last(count)) {
                    path = path ? listings_->entry(*path, part) : std::nullopt;
                }
                if (path && may_read(*path)) {
                    return path;
                }
            }
        }
    }
    return std::nullopt;
}

fs::path FileFinder::find(std::string_view name) const {
    const auto refusal = [&](const char* cause) {
        return Error(fmt::format("{}: {} {}", input_.string(), in_quotes(name), cause));
    };
    constexpr std::size_t longest_path = 4000;
    if (name.empty() || name.size() > longest_path || name.find('\0') != std::string_view::npos) {
        throw refusal("is not a file name");
    }
    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    for (const fs::path& folder : folders_) {
        for (const fs::path& path : {folder / name, folder / slashed}) {
            if (may_read(path)) {
                return path;
            }
        }
    }
    if (auto path = find_by_trailing_parts(slashed)) {
        return *path;
    }
    if (name.starts_with("http://") || name.starts_with("https://")) {
        throw refusal("counts as missing: nothing is fetched from a network");
    }
    // The message does not tell whether a file out of reach exists.
    const fs::path written = folders_.front() / slashed;
    if (!may_reach(written)) {
        throw refusal(
            "counts as missing: it is outside this file's folder and the working directory "
            "(--root DIR adds a folder)");
    }
    std::error_code ignored;
    throw refusal(fs::exists(written, ignored) ? "is not a regular file" : "was not found");
}

}  // namespace bitsal::io
