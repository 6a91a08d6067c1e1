// Draws each picture of a plan. One still picture is the smallest batch.
#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "cli/batch/manifest.h"
#include "cli/batch/progress.h"
#include "cli/batch/write_queue.h"
#include "cli/census.h"
#include "cli/job.h"
#include "cli/terminal.h"

namespace bitsal::cli {
namespace {

/// Encoders enough to keep up with a renderer on many cores.
constexpr int most_encoders = 16;

struct LoadedInput {
    Job job;
    std::optional<Settings> steady;  ///< Found once a picture turns out to be needed.
    std::optional<int> first_empty_frame;

    LoadedInput(const Arguments& arguments, const std::filesystem::path& path)
        : job(arguments, path) {}
};

bool shows_only_background(const Frame& frame, const Settings& settings) {
    return frame.counts.fragments == 0 && settings.show == Show::final && !settings.sky &&
           settings.screen_passes.empty();
}

/// Only drawing tells whether the textures that shaders read can be decoded. One pixel is enough.
void try_textures(Job& job) {
    if (count_textures(job.document()) > 0) {
        Settings settings = job.document().settings;
        settings.width = settings.height = 1;
        settings.shadows = 0;
        job.draw(job.document().scene, settings);
    }
}

class Batch {
public:
    explicit Batch(const Arguments& arguments)
        : arguments_(arguments), plan_(arguments), progress_(plan_.picture_count()) {}

    Status run() {
        for (std::size_t index = 0; index < plan_.inputs.size(); ++index) {
            if (plan_.share_of(index).count > 0) {
                results_.push_back(render_input(index));
            }
        }
        queue_.finish();
        show_status("");
        if (plan_.manifest) {
            protect_files_read({*plan_.manifest});
            plan_.manifest->write(manifest_text(plan_, results_));
        }
        if (arguments_.has("--json")) {
            print(manifest_text(plan_, results_));
        }
        if (failures_ > 0 && results_.size() > 1) {
            tell(fmt::format("{} of {} inputs failed", failures_, results_.size()));
        }
        return failures_ > 0 ? Status::failed : status_;
    }

private:
    InputResult render_input(std::size_t index) {
        InputResult result{index};
        try {
            render_frames(result);
        } catch (const WriteFailure&) {
            throw;
        } catch (const std::exception& error) {
            const std::string input = plan_.inputs[index];
            result.error = message_of(error);
            if (result.error.find(input) == std::string::npos) {
                result.error = fmt::format("{}: {}", input, result.error);
            }
            tell(result.error);
            ++failures_;
            progress_.skip(plan_.share_of(index).count - std::ssize(result.skipped));
        }
        return result;
    }

    void render_frames(InputResult& result) {
        const FrameShare share = plan_.share_of(result.index);
        std::optional<LoadedInput> input;
        for (int place = 0; place < share.count; ++place) {
            const PictureId picture{plan_.inputs[result.index], result.index, share.frame(place)};
            std::vector<OutputFile> files;
            for (const Product& product : plan_.products) {
                files.push_back(product.file_for(picture));
            }
            const bool skip = plan_.resume && std::ranges::all_of(files, &OutputFile::is_finished);
            if (!skip) {
                std::ranges::for_each(files, &OutputFile::check);
            }
            // Even with nothing left to draw, or a retry would turn a missing texture into success.
            if (!input) {
                remember_files(result.index, input.emplace(arguments_, picture.input).job.files());
            }
            protect_files_read(files);
            if (skip) {
                progress_.skip(1);
            } else {
                draw(*input, picture, files);
            }
            result.skipped.push_back(skip);
        }
        if (input) {
            // For each of many inputs, this would take almost as long as drawing them all again.
            if (!input->steady && plan_.inputs.size() == 1) {
                try_textures(input->job);
            }
            status_ = std::max(status_, input->job.report());
            result.warnings = input->job.document().warnings;
            result.missing.assign(input->job.missing().begin(), input->job.missing().end());
            if (input->first_empty_frame) {
                warn_of_empty_frame(*input->first_empty_frame, result);
            }
        }
    }

    void warn_of_empty_frame(int frame, InputResult& result) const {
        result.warnings.push_back(fmt::format(
            "{}: nothing was drawn{}: everything is out of view, faces away or covers no pixel",
            plan_.inputs[result.index].string(),
            plan_.sequence.is_still() ? "" : fmt::format(" in frame {}", frame)));
        tell("warning: " + result.warnings.back());
    }

    void remember_files(std::size_t index, std::vector<std::filesystem::path> files) {
        files.emplace_back(arguments_.last("--cameras").value_or(""));
        for (const std::filesystem::path& file : files) {
            std::error_code absent;
            files_read_.insert(canonical(file, absent));
        }
        remembered_.insert(index);
    }

    /// Those still to come, and those of other shards, which may write to the same folder.
    void remember_other_inputs() {
        for (std::size_t index = 0; remembered_.size() < plan_.inputs.size(); ++index) {
            if (remembered_.contains(index)) {
                continue;
            }
            try {
                remember_files(index, load(plan_.inputs[index], load_options(arguments_)).files);
            } catch (const std::exception&) {
                // The failure is reported in the input's own turn.
                remember_files(index, {plan_.inputs[index]});
            }
        }
    }

    /// One model's picture may have the name of another model's texture. Only a file that is there
    /// can be lost, so a run into an empty folder loads no input twice.
    void protect_files_read(const std::vector<OutputFile>& outputs) {
        for (const OutputFile& output : outputs) {
            if (!output.is_finished()) {
                continue;
            }
            remember_other_inputs();
            std::error_code absent;
            if (const auto path = canonical(output.path(), absent); files_read_.contains(path)) {
                output.protect({path});
            }
        }
    }

    /// Nothing in a raw stream tells where a frame ends, so all must have the size of the first.
    void check_raw_stream(const PictureId& picture, const Settings& steady) {
        const Product& color = plan_.products.front();
        if (color.format != Format::raw || !color.file_for(picture).is_standard_output()) {
            return;
        }
        const Sequence& sequence = plan_.sequence;
        const int last = arguments_.has("--cameras") ? sequence.last() : sequence.first();
        for (int frame = sequence.first(); frame <= last; ++frame) {
            const Settings settings = sequence.settings_at(frame, steady);
            const std::string size = fmt::format("{}x{}", settings.width, settings.height);
            if (raw_size_.empty()) {
                raw_size_ = size;
            } else if (size != raw_size_) {
                throw Error(fmt::format(
                    "raw frames in one pipe must have one size, but frame {} is {}, not {}", frame,
                    size, raw_size_));
            }
        }
    }

    void draw(LoadedInput& input, const PictureId& picture, const std::vector<OutputFile>& files) {
        if (!input.steady) {
            input.steady =
                plan_.sequence.steady_settings(input.job.document(), input.job.renderer());
            check_raw_stream(picture, *input.steady);
        }
        const Scene& scene = input.job.document().scene;
        const Settings settings = plan_.sequence.settings_at(picture.frame, *input.steady);
        const Frame& frame = input.job.draw(scene, settings, outputs_for(plan_.products));
        if (!input.first_empty_frame && shows_only_background(frame, settings)) {
            input.first_empty_frame = picture.frame;
        }

        std::vector<PendingFile> pending;
        for (const Product& product : plan_.products) {
            PendingFile& next = pending.emplace_back(PendingFile{files[pending.size()]});
            if (product.content == Content::record) {
                // The scene may be gone by the time that the file is written.
                next.encode = [text = frame_record(picture, settings.time, scene, frame)](
                                  const Frame& /*frame*/) { return text; };
            } else {
                next.encode = std::bind_front(&Product::encode, &product);
            }
        }
        const int threads = input.job.renderer().options().threads;
        const bool overlaps =
            threads > 1 && (plan_.inputs.size() > 1 || !plan_.sequence.is_still());
        queue_.push(frame, std::move(pending), overlaps ? std::min(threads, most_encoders) : 0);
        progress_.drew_one();
    }

    const Arguments& arguments_;
    const Plan plan_;
    Progress progress_;
    WriteQueue queue_;
    std::vector<InputResult> results_;
    std::set<std::filesystem::path> files_read_;  ///< With links resolved.
    std::set<std::size_t> remembered_;            ///< The inputs whose files those are.
    std::string raw_size_;
    int failures_ = 0;
    Status status_ = Status::done;
};

Status run_render(const Arguments& arguments) {
    // A reader that leaves early is a failed write like any other.
    std::signal(SIGPIPE, SIG_IGN);
    check_drawing_options(arguments);
    return Batch(arguments).run();
}

const Registration render_registration([] {
    std::vector<OptionGroup> groups = with_drawing_options({json_option()}, true);
    groups.insert(groups.begin() + 1, {product_options(), batch_options()});
    return Command{.name = "render",
                   .summary = "Draw models or scenes into files",
                   .rank = 10,
                   .groups = std::move(groups),
                   .footer =
                       "Examples:\n"
                       "  bitsal render model.glb --size 800x600 -o model.png\n"
                       "  bitsal render model.glb --turntable 36 -o 'turn/{frame:04}.png'\n"
                       "  bitsal render models/*.stl --up z -o 'thumbnails/{name}.png'",
                   .run = run_render};
});

}  // namespace
}  // namespace bitsal::cli
