// Cameras in JSON. The keys are those of a scene file's [camera], and "size", so the camera of a
// record can be given back in a list.
#pragma once

#include <bitsal/fields.h>
#include <bitsal/renderer.h>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "cli/batch/name_pattern.h"

namespace bitsal::cli {

/// The settings that one camera of a list changes, in the order to set them.
using ListedCamera = std::vector<std::pair<const Field<Settings>*, FieldValue>>;

/// Throws `Error`, naming the file, the camera and the cause.
std::vector<ListedCamera> read_camera_list(const std::filesystem::path& path);

/// A JSON document of the frame's camera and of the node that each id stands for.
std::string frame_record(const PictureId& picture, double time, const Scene& scene,
                         const Frame& frame);

}  // namespace bitsal::cli
