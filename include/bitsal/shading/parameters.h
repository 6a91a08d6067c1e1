// A shader declares each parameter once, as a member of its Params:
//
//     struct Params : Parameters {
//         float bands = number("bands", 3, 1, 16);
//     };
//
// The same line tells scene files, --set and the viewer that the parameter exists, and fetches
// its value for each material.
#pragma once

#include <bitsal/shading/data.h>

namespace bitsal::shading {

class ParameterSource {
public:
    virtual float number(const char* name, float fallback, float min, float max) = 0;
    virtual Float3 triple(const char* name, Float3 fallback, bool is_color) = 0;
    virtual Texture map(const char* name, bool is_color) = 0;

protected:
    ~ParameterSource() = default;
};

struct Parameters {
    ParameterSource* source;  ///< Valid only while the members are being initialized.

    float number(const char* name, float fallback, float min, float max) const {
        return source->number(name, fallback, min, max);
    }
    Float3 vector(const char* name, Float3 fallback) const {
        return source->triple(name, fallback, false);
    }
    /// Linear light.
    Float3 color(const char* name, Float3 fallback) const {
        return source->triple(name, fallback, true);
    }
    /// An sRGB picture, which reads as linear light.
    Texture color_map(const char* name) const { return source->map(name, true); }
    /// A picture that reads as it is stored, such as a normal map.
    Texture data_map(const char* name) const { return source->map(name, false); }
};

}  // namespace bitsal::shading
