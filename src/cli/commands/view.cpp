#include <bitsal/error.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include "cli/job.h"
#include "viewer/viewer.h"

namespace bitsal::cli {
namespace {

decltype(&bitsal_view) load_viewer() {
    // The script lies among the modules, in the build tree and once installed.
    const std::filesystem::path path = debugger_script().replace_filename("viewer.so");
    if (!exists(path)) {
        throw Error("this build has no viewer; run `./dev build`, or set BITSAL_VIEWER in CMake");
    }
    void* module = ::dlopen(path.c_str(), RTLD_LAZY);
    void* entry = module ? ::dlsym(module, "bitsal_view") : nullptr;
    if (!entry) {
        throw Error(fmt::format("cannot load the viewer: {}", ::dlerror()));
    }
    return reinterpret_cast<decltype(&bitsal_view)>(entry);
}

Status run_view(const Arguments& arguments) {
    const auto view = load_viewer();
    Job job(arguments);
    view({job.input(), load_options(arguments), job.document(), job.renderer()});
    return job.report();
}

const Registration view_registration([] {
    return Command{
        .name = "view",
        .summary = "Open a model or scene in a window",
        .rank = 20,
        .groups = with_drawing_options({}),
        .footer = "Drag to orbit, and click a pixel to see its history. F1 lists the keys.",
        .run = run_view};
});

}  // namespace
}  // namespace bitsal::cli
