# What find_package(bitsal) reads, once it is installed.
include(CMakeFindDependencyMacro)
find_dependency(glm)
find_dependency(hwy)

include(${CMAKE_CURRENT_LIST_DIR}/bitsalTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/AddShader.cmake)
