// What the window shows, and every way to change it. It knows nothing of SDL or of the panels,
// which all go through these functions.
#pragma once

#include "viewer/changes.h"
#include "viewer/orbit.h"
#include "viewer/reloader.h"
#include "viewer/render_thread.h"
#include "viewer/viewer.h"

namespace bitsal::viewer {

class Session {
public:
    /// Waits for the first frame, of the given size. `wake` is called when `receive` has news.
    Session(const Request& request, glm::ivec2 size, std::function<void()> wake);

    /// Takes in what other threads have finished.
    void receive() { inbox_.deliver(); }
    /// Starts the next frame, or other job, if one is needed and the last is done.
    void start_work();
    /// When `start_work` must next be called, even if nothing happens.
    std::optional<Clock::time_point> next_deadline() const;

    /// Whether the last frame is the final word on the document.
    bool at_rest() const { return !render_thread_.busy() && !needs_frame_ && !next_deadline(); }

    const std::filesystem::path& input() const { return source_.path; }
    const Document& document() const { return shown_; }
    const Settings& settings() const { return shown_.settings; }
    const ShaderCatalog& shaders() const { return shaders_; }
    /// The last frame that succeeded.
    const std::shared_ptr<const Shot>& shot() const { return shot_; }
    /// Of the last frame that was no draft.
    const StageCounts& full_counts() const { return full_counts_; }
    /// Rises whenever the scene may have changed.
    int scene_version() const { return scene_version_; }

    void set(const Control& control, const FieldValue& value);
    Settings& change_settings();
    Scene& change_scene();
    /// Shows the next stage for 1, or the one before for -1, going round at the ends.
    void step_stage(int step);
    void resize(glm::ivec2 size);
    /// Says that more changes are coming, so that slow frames give way to drafts.
    void keep_moving();

    /// Moves the camera or, while that is frozen, the observer. Until the first move, the picture
    /// is the one that `render` gives.
    void steer(const std::function<void(Orbit&)>& move);
    bool camera_frozen() const { return settings().show == Show::frustum && steers_observer; }
    void frame_selection() { wants_framing_ = true; }
    void reset_camera();

    bool playing() const { return playing_; }
    void toggle_playing();
    /// Seconds, or 0 with no animation.
    double loop_length() const;

    bool compares() const { return compares_; }
    void set_compares(bool with_right_picture);

    /// The pixel stays picked, and is explained again whenever the picture comes to rest.
    void pick(std::optional<glm::ivec2> pixel);
    std::optional<glm::ivec2> picked() const { return picked_; }
    const std::shared_ptr<const Inspection>& inspection() const { return inspection_; }
    /// Also selects its first material.
    void select(std::optional<NodeId> node);
    std::optional<NodeId> selected() const { return selected_; }

    void open(const std::filesystem::path& path);
    void reload() { reloader_.reload_now(); }
    void revert();
    void save();
    void take_screenshot();
    std::string command_for_debugger();
    /// Moves of the camera, the time and the stage are not worth asking about.
    bool has_unsaved_work() const { return unsaved_; }

    /// Runs something that the user asked for, and shows its `Error` instead of throwing it.
    void attempt(const std::function<void()>& action);
    /// Why the picture is not that of the files and the controls. Empty if it is.
    const std::string& error() const { return load_error_.empty() ? draw_error_ : load_error_; }

    std::string notice;  ///< What came of the last thing that the user asked for.
    std::string selected_material;
    bool steers_observer = true;

private:
    void take_reload(Reload reload);
    void take_shot(std::shared_ptr<const Shot> shot);
    void take_inspection(std::shared_ptr<const Inspection> inspection);
    void replace_document(Document document);
    void forget_scene();
    /// A broken shader fails every frame, after a compile, so frames wait until it is saved again.
    bool stuck() const { return !load_error_.empty() && !draw_error_.empty(); }
    void advance_time();
    void start_frame(int divisor);
    int draft_divisor() const;
    Changes changes() const { return find_changes(loaded_, shown_, shaders_); }

    Source source_;
    Document loaded_;
    Document shown_;
    ShaderCatalog shaders_;
    std::shared_ptr<const Scene> scene_copy_;  ///< For the render thread; null once it is stale.
    int scene_version_ = 0;
    bool unsaved_ = false;
    std::string load_error_;
    std::string draw_error_;

    std::shared_ptr<const Shot> shot_;
    bool needs_frame_ = false;
    bool needs_full_quality_ = false;
    StageCounts full_counts_;
    double full_frame_milliseconds_ = 0;
    Clock::time_point moving_until_;
    Clock::time_point last_frame_start_;
    bool playing_ = false;
    bool compares_ = true;

    std::optional<Orbit> camera_orbit_;
    std::optional<Orbit> observer_orbit_;
    /// Orbits start from a shot's camera, so after a jump they wait for a shot that has it.
    int camera_jumps_ = 0;
    int camera_jumps_drawn_ = 0;
    bool wants_framing_ = false;
    bool wants_screenshot_ = false;

    std::optional<glm::ivec2> picked_;
    bool needs_inspection_ = false;
    bool pick_selects_ = false;
    std::shared_ptr<const Inspection> inspection_;
    std::optional<NodeId> selected_;

    // The threads come last, so that they end before anything that they use.
    Inbox inbox_;
    RenderThread render_thread_;
    Reloader reloader_;
};

}  // namespace bitsal::viewer
