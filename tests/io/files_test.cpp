#include "io/files.h"

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include "scratch_folder.h"

namespace bitsal::test {
namespace {

namespace fs = std::filesystem;

/// While it lives, a write past 1000 bytes fails as on a full disk.
class SmallDisk {
public:
    SmallDisk() {
        ::getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit small{1000, before_.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &small);
    }
    SmallDisk(const SmallDisk&) = delete;
    ~SmallDisk() {
        ::setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit before_{};
    void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

TEST_CASE("a failed write creates and damages nothing") {
    const ScratchFolder folder;
    const fs::path old = folder.write("old.png", "before");
    for (const fs::path& path : {old, folder.path / "new.png"}) {
        const std::string message = failure_of([&] {
            const SmallDisk disk;
            write_file(path, std::string(5000, 'x'));
        });
        check_mentions(message, path.string() + ": cannot write");
    }
    CHECK(io::read_file(old) == "before");
    CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 1);
    CHECK_THROWS_AS(check_writable(folder.path / "no" / "a.png"), Error);
    CHECK_THROWS_AS(check_writable(folder.path), Error);
}

TEST_CASE("replacing a file keeps its permissions and the links to it") {
    const ScratchFolder folder;
    const fs::path file = folder.write("a.png", "before");
    const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, private_file);
    fs::create_symlink("a.png", folder.path / "link.png");
    write_file(folder.path / "link.png", "after");
    CHECK(io::read_file(file) == "after");
    CHECK(fs::status(file).permissions() == private_file);
}

TEST_CASE("only regular files are read") {
    const ScratchFolder folder;
    REQUIRE(::mkfifo((folder.path / "pipe.obj").c_str(), 0600) == 0);
    check_mentions(failure_of([&] { io::read_model(folder.path / "pipe.obj", {}); }),
                   "pipe.obj: cannot read: it is not a regular file");
    check_mentions(failure_of([&] { io::read_file(folder.path); }), "a folder");
    check_refused("m.fbx", "", "unknown kind of file");
}

TEST_CASE("an input reaches only its folder and the roots") {
    const ScratchFolder folder;
    const fs::path model = folder.write("model/m.obj", "");
    const fs::path outside = folder.write("model-2/t.png", "");
    fs::create_symlink(outside, folder.path / "model/link.png");
    const io::FileFinder confined(model, {});
    const io::FileFinder widened(model, {.roots = {outside.parent_path()}});
    for (const std::string name : {outside.c_str(), "../model-2/t.png", "link.png"}) {
        check_mentions(failure_of([&] { confined.find(name); }), "--root");
        CHECK(fs::equivalent(widened.find(name), outside));
    }
    check_mentions(failure_of([&] { confined.find("http://example.invalid/a.png"); }), "network");
}

TEST_CASE("the longest trailing part of a path wins") {
    const ScratchFolder folder;
    const io::FileFinder finder(folder.path / "m.obj", {});
    const fs::path deep = folder.write("oak/t.png", "");
    const fs::path shallow = folder.write("t.png", "");
    CHECK(finder.find(R"(D:\art\Oak\T.png)") == deep);
    CHECK(finder.find(R"(D:\art\elm\t.png)") == shallow);
}

}  // namespace
}  // namespace bitsal::test
