#include "cli/batch/camera_json.h"

#include <bitsal/error.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "cli/json.h"

namespace bitsal::cli {
namespace {

/// Keeping keys in order would take time and stack that the file chooses.
using ListJson = nlohmann::json;

struct CameraKey {
    std::string name;
    const Field<Settings>* field;
};

std::vector<CameraKey> camera_keys() {
    std::vector<CameraKey> keys;
    for (const Field<Settings>& field : settings_fields()) {
        if (field.key.starts_with("camera.") || field.key == "output.size") {
            keys.push_back({std::string(field.key.substr(field.key.find('.') + 1)), &field});
        }
    }
    return keys;
}

/// A matrix may be one list of numbers, or a list of rows.
FieldValue field_value_of(const ListJson& value) {
    if (value.is_string()) {
        return value.get<std::string>();
    }
    if (value.is_number()) {
        return value.get<double>();
    }
    if (value.is_null()) {
        return {};
    }
    // The loops take what is not a list as a list of one.
    std::vector<double> numbers;
    for (const ListJson& row : value) {
        for (const ListJson& number : row) {
            if (!number.is_number() || value.is_object()) {
                throw Error("must be a number, text, a list of numbers or a list of rows");
            }
            numbers.push_back(number.get<double>());
        }
    }
    return numbers;
}

ListedCamera listed_camera(const ListJson& entry, const std::vector<CameraKey>& keys) {
    if (!entry.is_object()) {
        throw Error(R"(must be an object, such as {"eye": [0, 1, 4], "target": [0, 0, 0]})");
    }
    for (const auto& [name, value] : entry.items()) {
        if (std::ranges::count(keys, name, &CameraKey::name) == 0) {
            std::vector<std::string> names(keys.size());
            std::ranges::transform(keys, names.begin(), &CameraKey::name);
            throw Error(
                fmt::format("unknown key '{:.80}'; the keys are {}", name, fmt::join(names, ", ")));
        }
    }
    const auto gives = [&](const char* key) {
        return entry.contains(key) && !entry[key].is_null();
    };
    if ((gives("fov") || gives("ortho")) && (gives("intrinsics") || gives("opencv_intrinsics"))) {
        throw Error(fmt::format("{} and {} both set the lens; give one of them",
                                gives("fov") ? "fov" : "ortho",
                                gives("intrinsics") ? "intrinsics" : "opencv_intrinsics"));
    }
    ListedCamera camera;
    for (const auto& [name, field] : keys) {
        try {
            if (entry.contains(name)) {
                camera.emplace_back(field, checked_value(*field, field_value_of(entry[name])));
            }
        } catch (const Error& error) {
            throw Error(fmt::format("{} {}", name, error.what()));
        }
    }
    return camera;
}

ListJson read_json(const std::filesystem::path& path) try {
    std::ifstream file(path);
    if (!file) {
        throw std::system_error(errno, std::generic_category());
    }
    return ListJson::parse(file, nullptr, true, /*ignore_comments=*/true);
} catch (const std::system_error& error) {
    throw Error(fmt::format("{}: cannot read: {}", path.string(), error.code().message()));
} catch (const ListJson::exception& error) {
    // The library's messages begin with its own code, in brackets.
    throw Error(fmt::format("{}:{:.300}", path.string(), std::strchr(error.what(), ']') + 1));
}

/// The projection puts a point at x / w = P00 x / depth - P20, and pixels count y downward.
Intrinsics intrinsics_of(const glm::dmat4& clip_from_view, double width, double height) {
    return {.fx = clip_from_view[0][0] * width / 2,
            .fy = clip_from_view[1][1] * height / 2,
            .cx = (1 - clip_from_view[2][0]) * width / 2,
            .cy = (1 + clip_from_view[2][1]) * height / 2};
}

Json camera_record(const Frame& frame) {
    const FrameCamera& camera = frame.camera;
    Settings settings{.width = frame.image.width, .height = frame.image.height};
    settings.camera.view_from_world = camera.view_from_world;
    Json record{{"size", {settings.width, settings.height}}};
    if (camera.lens.ortho) {
        record["ortho"] = *camera.lens.ortho;
    } else {
        settings.camera.intrinsics =
            intrinsics_of(camera.clip_from_view, settings.width, settings.height);
    }
    for (const auto& [name, field] : camera_keys()) {
        const FieldValue value = field->get(settings);
        const auto* numbers = std::get_if<std::vector<double>>(&value);
        if (numbers && field->type == FieldType::intrinsics) {
            record[name] = *numbers;
        } else if (numbers && field->type == FieldType::pose) {
            for (auto row = numbers->begin(); row != numbers->end(); row += 4) {
                record[name].push_back(std::vector(row, row + 4));
            }
        }
    }
    return record;
}

}  // namespace

std::vector<ListedCamera> read_camera_list(const std::filesystem::path& path) {
    const ListJson list = read_json(path);
    if (!list.is_array() || list.empty()) {
        throw Error(path.string() + R"(: must be a list of cameras, such as [{"orbit": 90}])");
    }
    const std::vector<CameraKey> keys = camera_keys();
    std::vector<ListedCamera> cameras;
    for (const ListJson& entry : list) {
        try {
            cameras.push_back(listed_camera(entry, keys));
        } catch (const Error& error) {
            throw Error(
                fmt::format("{}: camera {}: {}", path.string(), cameras.size(), error.what()));
        }
    }
    return cameras;
}

std::string frame_record(const PictureId& picture, double time, const Scene& scene,
                         const Frame& frame) {
    Json ids = Json::array();
    for (NodeId id = 0; id < scene.size(); ++id) {
        if (!scene.node(id).parts.empty()) {
            ids.push_back({{"id", id + 1}, {"name", scene.node(id).name}});
        }
    }
    return json_text({{"input", picture.input.filename().string()},
                      {"frame", picture.frame},
                      {"time", time},
                      {"camera", camera_record(frame)},
                      {"ids", std::move(ids)}});
}

}  // namespace bitsal::cli
