#pragma once

#include <array>
#include <glm/gtc/type_ptr.hpp>

#include "catch.h"

namespace bitsal::test {

/// For any vector or matrix.
template <class T>
void check_near(const T& actual, const T& expected, double margin = 1e-9) {
    for (std::size_t i = 0; i < sizeof(T) / sizeof(typename T::value_type); ++i) {
        INFO("component " << i);
        CHECK_THAT(glm::value_ptr(actual)[i], WithinAbs(glm::value_ptr(expected)[i], margin));
    }
}

/// A matrix as it is written on paper.
inline glm::dmat4 by_rows(const std::array<double, 16>& numbers) {
    return glm::transpose(glm::make_mat4(numbers.data()));
}

}  // namespace bitsal::test
