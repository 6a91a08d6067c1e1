// Plain vectors and matrices: one value for all lanes, laid out alike in every build.
#pragma once

namespace bitsal::shading {

struct Float3 {
    float x = 0, y = 0, z = 0;
};

struct Float4 {
    float x = 0, y = 0, z = 0, w = 0;
};

struct Matrix {
    Float4 rows[4];
};

}  // namespace bitsal::shading
