// Each setting is declared once, as a `Field`. Scene files, `--set`, the picture flags, help text
// and validation all read these tables.
#pragma once

#include <bitsal/camera.h>
#include <bitsal/light.h>
#include <bitsal/settings.h>

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace bitsal {

/// `std::monostate` is an optional field that is unset, which people write as "default".
using FieldValue = std::variant<std::monostate, bool, double, std::string, std::vector<double>>;

enum class FieldType : std::uint8_t {
    boolean,
    integer,
    number,
    text,
    choice,      ///< One of `FieldInfo::choices`.
    file,        ///< A path.
    shader,      ///< A built-in shader's name, or the path of a `.cpp` file.
    vector2,     ///< x, y.
    vector,      ///< x, y, z.
    direction,   ///< x, y, z, not all zero.
    color,       ///< Linear r, g, b. Also written "#rrggbb" in sRGB, or as one number for gray.
    rgba,        ///< A color and an alpha, which may be left out.
    size,        ///< Width and height. Also written "640x480".
    box,         ///< The low corner, then the high one.
    intrinsics,  ///< fx, fy, cx, cy.
    pose,        ///< A rotation and a translation: a 4 x 4 matrix by rows, or its first three.
    background,  ///< 8-bit sRGB r, g, b, or unset, which is written "transparent".
};

/// The bounds on each number of a value. The widest leave room to compute in `float`.
struct Range {
    double min = -1e30;
    double max = 1e30;
    bool open = false;  ///< Whether `min` and `max` themselves are refused.
};

struct FieldInfo {
    std::string_view key;  ///< In a scene file, such as "camera.fov".
    FieldType type = FieldType::number;
    std::string_view help;
    Range range;
    std::vector<std::string_view> choices;  ///< For a choice, or an integer that has few values.
    std::string_view flag;                  ///< Such as "--fov". Empty if there is none.
    std::string_view argument;              ///< What help text calls the flag's value: "DEGREES".
    bool optional = false;                  ///< Whether it can be unset.
};

template <class Owner>
struct Field : FieldInfo {
    std::function<FieldValue(const Owner&)> get;
    /// Takes what `get`, `checked_value` or `parse_value` returns. It also clears whatever would
    /// hide the new value: a background removes the sky. Set several fields in the table's order.
    std::function<void(Owner&, const FieldValue&)> set;
};

const std::vector<Field<Settings>>& settings_fields();
const std::vector<Field<Lens>>& lens_fields();
const std::vector<Field<Light>>& light_fields();
const std::vector<Field<Material>>& material_fields();
const std::vector<Field<Pass>>& pass_fields();
const std::vector<Field<Sampler>>& sampler_fields();

/// The value in the form that `set` takes. Throws `Error` with the cause alone, such as "must be
/// 1 or 4, not 3", for the caller to say where.
FieldValue checked_value(const FieldInfo& field, FieldValue value);

/// As `checked_value`, from text as typed on a command line: "640x480", "1,2,3", "#ffcc00".
FieldValue parse_value(const FieldInfo& field, std::string_view text);

/// The value as `parse_value` reads it.
std::string value_text(const FieldInfo& field, const FieldValue& value);

/// Picture flags and their text, such as {"--size", "640x480"}.
using Flags = std::map<std::string, std::string, std::less<>>;

/// Throws `Error`, naming the flag and the cause. `load` does this for `LoadOptions::flags`.
void apply_flags(Settings& settings, const Flags& flags);

}  // namespace bitsal
