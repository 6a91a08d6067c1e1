#include <bitsal/image_file.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "cli/job.h"
#include "cli/json.h"
#include "cli/output.h"

namespace bitsal::cli {
namespace {

constexpr int default_repeats = 20;
constexpr int most_repeats = 1'000'000;

class Stopwatch {
public:
    /// Milliseconds since the last lap, or since the start.
    double lap() {
        const Clock::time_point before = std::exchange(start_, Clock::now());
        return std::chrono::duration<double, std::milli>(start_ - before).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// Each stage's milliseconds in each frame.
class StageLog {
public:
    explicit StageLog(int frames) : frames_(frames) {}

    /// A stage that runs twice in a frame, as for two lights, counts as their sum.
    void add(int frame, const StageTime& time) {
        auto stage = std::ranges::find(stages_, time.name, &Stage::name);
        if (stage == stages_.end()) {
            stage = stages_.insert(stage, {time.name, std::vector<double>(frames_)});
        }
        stage->milliseconds[frame] += time.milliseconds;
    }

    Json medians() const {
        Json medians = Json::object();
        for (const Stage& stage : stages_) {
            medians[stage.name] = median_of(stage.milliseconds);
        }
        return medians;
    }

private:
    struct Stage {
        std::string name;
        std::vector<double> milliseconds;
    };
    int frames_;
    std::vector<Stage> stages_;
};

void print_timings(const Json& report) {
    const auto row = [](std::string_view name, const Json& milliseconds) {
        print(fmt::format("{:<24}{:10.2f} ms\n", printable(name), milliseconds.get<double>()));
    };
    print(fmt::format("{}x{}, {}, {} threads, {} frames\n", report["width"].get<int>(),
                      report["height"].get<int>(), report["simd"].get<std::string>(),
                      report["threads"].get<int>(), report["repeat"].get<int>()));
    row("load", report["load_ms"]);
    row("first frame", report["first_frame_ms"]);
    row("fastest frame", report["min_ms"]);
    row("slowest frame", report["max_ms"]);
    row("serial part of a frame", report["serial_ms"]);
    row("median frame", report["median_ms"]);
    for (const auto& [name, milliseconds] : report["stages"].items()) {
        row("  " + name, milliseconds);
    }
}

Status run_bench(const Arguments& arguments) {
    const int repeat = arguments.integer("--repeat", 1, most_repeats).value_or(default_repeats);
    const std::optional<OutputFile> output = png_output(arguments, "--output");

    Stopwatch stopwatch;
    Job job(arguments);
    const double load_time = stopwatch.lap();
    if (output) {
        output->protect(job.files());
    }
    const Frame* frame = &job.draw();
    const double first_frame_time = stopwatch.lap();

    std::vector<double> times;
    std::vector<double> serial_times;
    StageLog stages(repeat);
    for (int i = 0; i < repeat; ++i) {
        stopwatch.lap();
        frame = &job.draw();
        times.push_back(stopwatch.lap());
        serial_times.push_back(frame->serial_milliseconds);
        for (const StageTime& stage : frame->stages) {
            stages.add(i, stage);
        }
    }
    if (output) {
        output->write(encode_png(frame->image));
    }

    const Json report{{"median_ms", median_of(times)},
                      {"min_ms", std::ranges::min(times)},
                      {"max_ms", std::ranges::max(times)},
                      {"serial_ms", median_of(serial_times)},
                      {"stages", stages.medians()},
                      {"load_ms", load_time},
                      {"first_frame_ms", first_frame_time},
                      {"repeat", repeat},
                      {"width", frame->image.width},
                      {"height", frame->image.height},
                      {"threads", job.renderer().options().threads},
                      {"simd", job.renderer().options().simd}};
    if (arguments.has("--json")) {
        print_json(report);
    } else {
        print_timings(report);
    }
    return job.report();
}

const Registration bench_registration([] {
    return Command{.name = "bench",
                   .summary = "Time frames, stage by stage",
                   .rank = 80,
                   .groups = with_drawing_options(
                       {{"--repeat", "N", "Frames to time, after one warm-up. Default: 20"},
                        {"-o,--output", "FILE", "Write the last frame"},
                        json_option()}),
                   .footer = "Example: bitsal bench model.glb --size 1920x1080 --repeat 50",
                   .run = run_bench};
});

}  // namespace
}  // namespace bitsal::cli
