#include "cli/job.h"
#include "cli/output.h"

namespace bitsal::cli {
namespace {

Status run_render(const Arguments& arguments) {
    const PngOutput output(
        arguments.last("--output").value_or(input_path(arguments).stem().string() + ".png"));
    Job job(arguments);
    output.protect(job.document().files);
    output.write(job.draw().image);
    return job.report();
}

const Registration render_registration([] {
    return Command{
        .name = "render",
        .summary = "Draw a model or scene into a PNG",
        .rank = 10,
        .groups = with_drawing_options({{"-o,--output", "FILE", "Default: <input name>.png"}}),
        .footer = "Example: bitsal render model.glb --size 800x600 -o model.png",
        .run = run_render};
});

}  // namespace
}  // namespace bitsal::cli
