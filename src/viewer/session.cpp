#include "viewer/session.h"

#include <bitsal/error.h>

#include <algorithm>
#include <cmath>

#include "viewer/saving.h"

namespace bitsal::viewer {
namespace {

using namespace std::chrono_literals;

constexpr Clock::duration playing_period = 16ms;
/// How long after the last move the picture counts as at rest.
constexpr Clock::duration rest_delay = 150ms;
/// A frame that takes longer than this is drafted while it moves.
constexpr double slowest_moving_milliseconds = 50;
constexpr int coarsest_draft = 4;

/// Empty for the default material, which has no key.
std::string material_key_of(const Document& document, const Element& element) {
    std::int64_t first = 0;
    for (const Part& part : document.scene.node(element.node).parts) {
        first += static_cast<std::int64_t>(part.mesh->primitive_count());
        if (element.number < first) {
            const auto key = document.material_keys.find(part.material);
            return key == document.material_keys.end() ? "" : key->second;
        }
    }
    return "";
}

}  // namespace

Session::Session(const Request& request, glm::ivec2 size, std::function<void()> wake)
    : source_{request.input, request.options},
      loaded_(request.document),
      shown_(request.document),
      shaders_(describe_shaders(request.document)),
      inbox_(std::move(wake)),
      render_thread_(request.renderer, inbox_,
                     [this](std::string message) { draw_error_ = std::move(message); }),
      reloader_(source_, request.document, shaders_, [this](Reload reload) {
          inbox_.post([this, held = std::move(reload)]() mutable { take_reload(std::move(held)); });
      }) {
    resize(size);
    start_frame(1);
    while (render_thread_.busy()) {
        inbox_.wait();
        inbox_.deliver();
    }
    if (!shot_) {
        throw Error(source_.path.string() + ": " + draw_error_);
    }
}

void Session::start_work() {
    if (render_thread_.busy() || stuck()) {
        return;
    }
    const Clock::time_point now = Clock::now();
    const bool still = now >= moving_until_ && !playing_;
    if (playing_ && now >= last_frame_start_ + playing_period) {
        advance_time();
    }
    if (wants_framing_) {
        wants_framing_ = false;
        render_thread_.measure(shot_, selected_ < shot_->scene->size() ? selected_ : std::nullopt,
                               [this](const std::shared_ptr<const Bounds>& box) {
                                   const double aspect = 1.0 * settings().width / settings().height;
                                   steer([&](Orbit& orbit) { orbit.frame(*box, aspect); });
                               });
    } else if (needs_frame_ || (needs_full_quality_ && still)) {
        start_frame(still || wants_screenshot_ ? 1 : draft_divisor());
    } else if (needs_inspection_ && still && picked_ && draw_error_.empty()) {
        needs_inspection_ = false;
        render_thread_.inspect(shot_, *picked_,
                               [this](auto result) { take_inspection(std::move(result)); });
    }
}

std::optional<Clock::time_point> Session::next_deadline() const {
    if (render_thread_.busy() || stuck()) {
        return {};
    }
    if (playing_) {
        return last_frame_start_ + playing_period;
    }
    const bool waits_for_rest =
        needs_full_quality_ || (needs_inspection_ && picked_ && draw_error_.empty());
    return waits_for_rest ? std::optional(moving_until_) : std::nullopt;
}

int Session::draft_divisor() const {
    // With fewer pixels there would be fewer tiles to count.
    if (settings().progress.tiles || settings().show == Show::tiles) {
        return 1;
    }
    const double ratio = full_frame_milliseconds_ / slowest_moving_milliseconds;
    return std::clamp(static_cast<int>(std::ceil(std::sqrt(ratio))), 1, coarsest_draft);
}

void Session::start_frame(int divisor) {
    if (!scene_copy_) {
        scene_copy_ = std::make_shared<const Scene>(shown_.scene);
    }
    needs_frame_ = false;
    needs_full_quality_ = divisor > 1;
    last_frame_start_ = Clock::now();
    render_thread_.draw(
        {.scene = scene_copy_, .settings = settings(), .divisor = divisor}, compares_,
        [this, jumps = camera_jumps_, saves = std::exchange(wants_screenshot_, false)](auto shot) {
            camera_jumps_drawn_ = jumps;
            take_shot(std::move(shot));
            if (saves) {
                attempt([&] { notice = save_screenshot(source_, shot_->frame.image); });
            }
        });
}

void Session::take_shot(std::shared_ptr<const Shot> shot) {
    shot_ = std::move(shot);
    draw_error_.clear();
    needs_inspection_ = true;
    if (shot_->divisor == 1) {
        full_counts_ = shot_->frame.counts;
        // Meshlets and mipmaps are made once, and say nothing of the next frame.
        full_frame_milliseconds_ = shot_->milliseconds;
        for (const StageTime& stage : shot_->frame.stages) {
            full_frame_milliseconds_ -= stage.name == "prepare" ? stage.milliseconds : 0;
        }
    }
    if (picked_ && (picked_->x >= shot_->settings.width || picked_->y >= shot_->settings.height)) {
        pick({});
    }
}

void Session::take_inspection(std::shared_ptr<const Inspection> inspection) {
    if (inspection->explanation.pixel != picked_) {
        return;
    }
    inspection_ = std::move(inspection);
    if (std::exchange(pick_selects_, false)) {
        const auto& fragments = inspection_->explanation.fragments;
        const auto seen = std::ranges::find_if(
            fragments, [](const FragmentExplanation& fragment) { return is_seen(fragment.fate); });
        select(seen == fragments.end() ? std::nullopt : std::optional(seen->triangle.node));
        if (selected_) {
            selected_material = material_key_of(shown_, seen->triangle);
        }
    }
}

void Session::take_reload(Reload reload) {
    // If another input fails to open, nothing is wrong with the one on screen.
    (reload.opened && !reload.document ? notice : load_error_) = reload.error;
    if (!reload.error.empty()) {
        return;
    }
    notice = reload.opened ? "Opened " + reload.opened->path.filename().string() : "Reloaded";
    if (reload.opened) {
        source_ = *reload.opened;
        playing_ = unsaved_ = false;
        pick({});
        select({});
        loaded_ = *reload.document;
        replace_document(loaded_);
    } else if (reload.document) {
        Document carried = *reload.document;
        attempt([&] { carried = carry_changes(loaded_, shown_, shaders_, carried); });
        carried.settings.observer = settings().observer;
        loaded_ = std::move(*reload.document);
        replace_document(std::move(carried));
    }
    shaders_ = std::move(reload.shaders);
    needs_frame_ = true;
}

void Session::replace_document(Document document) {
    const glm::ivec2 size(settings().width, settings().height);
    shown_ = std::move(document);
    resize(size);
    forget_scene();
    ++camera_jumps_;
    camera_orbit_.reset();
    observer_orbit_.reset();
    selected_ = selected_ < shown_.scene.size() ? selected_ : std::nullopt;
}

void Session::set(const Control& control, const FieldValue& value) {
    attempt([&] {
        control.set(shown_, checked_value(control.info, value));
        forget_scene();
        if (control.key.starts_with("camera.")) {
            ++camera_jumps_;
            camera_orbit_.reset();
        }
        unsaved_ = unsaved_ || control.can_be_saved;
    });
}

Settings& Session::change_settings() {
    needs_frame_ = true;
    return shown_.settings;
}

Scene& Session::change_scene() {
    forget_scene();
    unsaved_ = true;
    return shown_.scene;
}

void Session::forget_scene() {
    needs_frame_ = true;
    scene_copy_.reset();
    ++scene_version_;
}

void Session::step_stage(int step) {
    const auto count = static_cast<int>(stage_pictures().size());
    Show& show = change_settings().show;
    show = static_cast<Show>((static_cast<int>(show) + count + step) % count);
}

void Session::resize(glm::ivec2 size) {
    if (size != glm::ivec2(settings().width, settings().height)) {
        change_settings().width = size.x;
        change_settings().height = size.y;
    }
}

void Session::keep_moving() { moving_until_ = Clock::now() + rest_delay; }

void Session::set_compares(bool with_right_picture) {
    compares_ = with_right_picture;
    needs_frame_ = true;
}

void Session::pick(std::optional<glm::ivec2> pixel) {
    picked_ = pixel;
    needs_inspection_ = pick_selects_ = pixel.has_value();
    playing_ = playing_ && !pixel;
    inspection_.reset();
}

void Session::select(std::optional<NodeId> node) {
    selected_ = node < shown_.scene.size() ? node : std::nullopt;
    if (selected_ && !shown_.scene.node(*node).parts.empty()) {
        selected_material = material_key_of(shown_, {*node});
    }
}

void Session::open(const std::filesystem::path& path) {
    // The flags and overrides were meant for the first input, and so was the trust in its code.
    reloader_.open({path, {.roots = source_.options.roots}});
    notice = "Opening " + path.filename().string();
}

void Session::revert() {
    replace_document(loaded_);
    unsaved_ = false;
    notice = "Undid all changes";
}

void Session::save() {
    attempt([&] {
        notice = save_changes(source_, changes(), shown_);
        unsaved_ = false;
    });
}

void Session::take_screenshot() { wants_screenshot_ = needs_frame_ = true; }

std::string Session::command_for_debugger() {
    const Changes all = changes();
    const std::string left_out = left_out_of_overrides(all);
    notice = "Copied the command" + (left_out.empty() ? "" : ", without the " + left_out);
    return debug_command(source_, all, shown_, picked_.value());
}

void Session::attempt(const std::function<void()>& action) try {
    action();
} catch (const Error& error) {
    notice = error.what();
}

}  // namespace bitsal::viewer
