#include "scene/calibration_fields.h"

#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

namespace bitsal {
namespace {

/// `pixel_shift` is added to the convention's pixel coordinates to give ours.
Field<Settings> intrinsics_field(std::string_view key, std::string_view flag, std::string_view help,
                                 double pixel_shift) {
    return {{key, FieldType::intrinsics, help, {}, {}, flag, "FX,FY,CX,CY", true},
            [=](const Settings& settings) {
                const std::optional<Intrinsics>& k = settings.camera.intrinsics;
                return k ? std::vector{k->fx, k->fy, k->cx - pixel_shift, k->cy - pixel_shift}
                         : FieldValue();
            },
            [=](Settings& settings, const FieldValue& value) {
                settings.camera.intrinsics.reset();
                if (const auto* k = std::get_if<std::vector<double>>(&value)) {
                    settings.camera.intrinsics = {k->at(0), k->at(1), k->at(2) + pixel_shift,
                                                  k->at(3) + pixel_shift};
                    settings.camera.ortho.reset();
                }
            }};
}

/// `flip` is -1 if the convention's Y and Z axes point opposite to ours.
Field<Settings> pose_field(std::string_view key, std::string_view flag, std::string_view help,
                           double flip) {
    glm::dmat4 other_axes(1);
    other_axes[1][1] = other_axes[2][2] = flip;
    // People write matrices by rows, and glm stores them by columns.
    return {{key, FieldType::pose, help, {}, {}, flag, "MATRIX", true},
            [=](const Settings& settings) -> FieldValue {
                if (!settings.camera.view_from_world) {
                    return {};
                }
                const glm::dmat4 rows =
                    glm::transpose(glm::inverse(*settings.camera.view_from_world) * other_axes);
                return std::vector(glm::value_ptr(rows), glm::value_ptr(rows) + 16);
            },
            [=](Settings& settings, const FieldValue& value) {
                settings.camera.view_from_world.reset();
                if (const auto* rows = std::get_if<std::vector<double>>(&value)) {
                    settings.camera.view_from_world =
                        view_from_world(glm::transpose(glm::make_mat4(rows->data())) * other_axes);
                }
            }};
}

}  // namespace

std::vector<Field<Settings>> calibration_fields() {
    return {
        intrinsics_field("camera.intrinsics", "--intrinsics",
                         "A lens in pixels; the first pixel's center is 0.5,0.5", 0),
        intrinsics_field("camera.opencv_intrinsics", "--opencv-intrinsics",
                         "A lens in pixels; the first pixel's center is 0,0", 0.5),
        pose_field("camera.pose", "--pose", "Camera to world, by rows; -Z is ahead and +Y up", 1),
        pose_field("camera.opencv_pose", "--opencv-pose",
                   "Camera to world, by rows; +Z is ahead and +Y down", -1),
    };
}

}  // namespace bitsal
