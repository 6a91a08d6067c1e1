// The frames that are drawn of each input. A frame's settings depend on its number alone, never on
// which others are drawn, so any way of splitting a sequence gives the same files.
#pragma once

#include <bitsal/load.h>
#include <bitsal/renderer.h>

#include <vector>

#include "cli/batch/camera_json.h"
#include "cli/command.h"

namespace bitsal::cli {

std::vector<Option> sequence_options();

class Sequence {
public:
    /// With none of its options, it is one still picture, frame 0. Throws `Error`.
    explicit Sequence(const Arguments& arguments);

    bool is_still() const { return still_; }
    int first() const { return first_; }
    int last() const { return last_; }

    /// The document's settings, with automatic framing fixed on all that the sequence can show.
    Settings steady_settings(const Document& document, Renderer& renderer) const;

    Settings settings_at(int frame, Settings steady) const;

private:
    bool still_ = true;
    int first_ = 0;
    int last_ = 0;
    double fps_ = 0;     ///< At 0, time stands still.
    int turntable_ = 0;  ///< Frames a turn.
    std::vector<ListedCamera> cameras_;
};

}  // namespace bitsal::cli
