#include "modules/shader_cache.h"

#include <bitsal/error.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <optional>

#include "io/files.h"
#include "modules/shader_compiler.h"

namespace bitsal {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::days kept_unused{14};

std::size_t hash_onto(std::size_t hash, std::string_view bytes) {
    return std::hash<std::string>{}(
        fmt::format("{} {}", hash, std::hash<std::string_view>{}(bytes)));
}

/// A new folder that only this user can enter. It lasts as long as the object.
struct PrivateFolder {
    explicit PrivateFolder(const fs::path& parent) {
        std::string pattern = parent / "bitsal-XXXXXX";
        if (::mkdtemp(pattern.data()) == nullptr) {
            throw fs::filesystem_error("cannot make a folder", parent,
                                       {errno, std::generic_category()});
        }
        path = fs::absolute(pattern);
    }
    PrivateFolder(const PrivateFolder&) = delete;
    ~PrivateFolder() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }

    fs::path path;
};

/// What is in the cache gets run, so nobody else may be able to put anything there.
bool is_ours_alone(const fs::path& folder) {
    struct stat status {};
    return ::stat(folder.c_str(), &status) == 0 && status.st_uid == ::geteuid() &&
           (status.st_mode & (S_IWGRP | S_IWOTH)) == 0 && ::access(folder.c_str(), W_OK) == 0;
}

fs::path shader_cache_folder() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return fs::path(value == nullptr ? "" : value);
    };
    const fs::path caches = variable("XDG_CACHE_HOME");
    fs::path folder =
        (caches.is_absolute() ? caches : variable("HOME") / ".cache") / "bitsal/shaders";
    if (folder.is_absolute()) {
        std::error_code ignored;
        fs::create_directories(folder.parent_path(), ignored);
        ::mkdir(folder.c_str(), S_IRWXU);
        if (is_ours_alone(folder)) {
            return folder;
        }
    }
    // A container often has no home to write in.
    static const PrivateFolder for_this_process(fs::temp_directory_path());
    return for_this_process.path;
}

void remove_unused(const fs::path& folder) {
    const auto oldest = fs::file_time_type::clock::now() - kept_unused;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        std::error_code gone;
        if (entry.last_write_time(gone) < oldest && !gone) {
            fs::remove_all(entry, gone);
        }
    }
}

/// Marks a cached file as used. False if it is absent, or a power cut has left it empty.
bool reuse(const fs::path& file) {
    std::error_code absent;
    fs::last_write_time(file, fs::file_time_type::clock::now(), absent);
    return !absent && fs::file_size(file, absent) > 0 && !absent;
}

bool was_saved_since(const fs::path& file, fs::file_time_type start) {
    std::error_code gone;
    const fs::file_time_type saved = fs::last_write_time(file, gone);
    return gone || (saved >= start && saved <= fs::file_time_type::clock::now());
}

/// Which files a shader includes is known only from compiling it. So one hash, of the compiler and
/// the shader's own file, names a list of files; and a second, of those, names the module.
class CacheEntry {
public:
    CacheEntry(const fs::path& source, const ShaderCompiler& compiler)
        : source_({source}),
          compiler_(compiler),
          key_(hash_onto(source_.hash, compiler.identity())) {}

    std::optional<CachedShader> find() const {
        std::vector<fs::path> files;
        std::ifstream list(list_file());
        for (std::string file; std::getline(list, file, '\0');) {
            files.emplace_back(file);
        }
        const CachedShader shader = shader_of(files);
        return reuse(list_file()) && reuse(shader.module) ? std::optional(shader) : std::nullopt;
    }

    /// Gives nothing if a file was saved meanwhile: the module may hold either version.
    std::optional<CachedShader> compile() const {
        remove_unused(folder_);
        const PrivateFolder scratch(folder_);
        const auto start = fs::file_time_type::clock::now();
        std::vector<fs::path> files =
            compiler_.compile(source_.paths[0], scratch.path / "module.so");
        files.insert(files.begin(), source_.paths[0]);
        const CachedShader shader = shader_of(files);
        const auto is_newer = [&](const fs::path& file) { return was_saved_since(file, start); };
        if (source_.have_changed() || std::any_of(files.begin() + 1, files.end(), is_newer)) {
            return {};
        }
        std::string list;
        for (const fs::path& file : files) {
            list += file.string() + '\0';
        }
        write_file(scratch.path / "list", list);
        fs::rename(scratch.path / "module.so", shader.module);
        fs::rename(scratch.path / "list", list_file());
        return shader;
    }

private:
    fs::path list_file() const { return folder_ / fmt::format("{:016x}.files", key_); }

    CachedShader shader_of(const std::vector<fs::path>& files) const {
        const SourceFiles sources(files);
        return {folder_ / fmt::format("{:016x}-{:016x}.so", key_, sources.hash), sources};
    }

    fs::path folder_ = shader_cache_folder();
    SourceFiles source_;
    const ShaderCompiler& compiler_;
    std::size_t key_;
};

}  // namespace

SourceFiles::SourceFiles(std::vector<fs::path> files) : paths(std::move(files)) {
    for (const fs::path& path : paths) {
        hash = hash_onto(hash, path.string());
        try {
            hash = hash_onto(hash, io::read_file(path));
        } catch (const Error&) {
            hash = ~hash;  // That a file is gone is a change like any other.
        }
    }
}

CachedShader cached_shader(const fs::path& source, const std::string& simd) try {
    const ShaderCompiler compiler(simd);
    for (int attempt = 0; attempt < 3; ++attempt) {
        const CacheEntry entry(source, compiler);
        if (std::optional<CachedShader> shader = entry.find();
            shader || (shader = entry.compile())) {
            return *shader;
        }
    }
    throw Error(source.string() + ": it keeps changing while it is compiled");
} catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("{}: cannot keep the compiled shader in {}: {}", source.string(),
                            error.path1().string(), error.code().message()));
}

}  // namespace bitsal
