cmake_minimum_required(VERSION 3.25)
project(bitsal VERSION 0.1.0 DESCRIPTION "A software rasterizer" LANGUAGES C CXX)

option(BITSAL_PROGRAM "Build the bitsal program" ${PROJECT_IS_TOP_LEVEL})
option(BITSAL_VIEWER "Build its SDL2 window" ON)
option(BITSAL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BITSAL_BENCH "Build the OpenGL peer of ./dev bench" OFF)
option(BITSAL_UNITY "Compile sources in batches: a faster first build, slower rebuilds" ON)
set(BITSAL_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  # An enclosing project that names no build type still wants a fast renderer.
  add_compile_options(-O2 -DNDEBUG)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ${BITSAL_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

# Fused multiply-add rounds differently, and not every CPU has it.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)

if(BITSAL_SANITIZE)
  add_compile_options(-fsanitize=${BITSAL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${BITSAL_SANITIZE})
endif()
if(BITSAL_SANITIZE MATCHES "thread")
  add_compile_definitions(BITSAL_THREAD_SANITIZER)
endif()

include(cmake/Dependencies.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS
  src/support/*.cpp src/scene/*.cpp src/io/*.cpp src/prepare/*.cpp src/frame/*.cpp
  src/modules/*.cpp src/inspect/*.cpp)
add_library(bitsal SHARED ${library_sources})
add_library(bitsal::bitsal ALIAS bitsal)
set_target_properties(bitsal PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(bitsal PUBLIC cxx_std_20)
target_compile_options(bitsal PRIVATE -fno-semantic-interposition)
# Otherwise a program's unoptimized copies of std::string's functions would replace the library's.
target_link_options(bitsal PRIVATE LINKER:-Bsymbolic-functions)
# These have plain loops over pixels and vertices, which GCC leaves scalar at -O2.
set_source_files_properties(
  src/prepare/mipmaps.cpp src/frame/skinning.cpp src/io/image_encode.cpp
  PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno")
target_include_directories(bitsal PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(bitsal PUBLIC glm::glm PRIVATE ${library_dependencies})

include(cmake/LaneModules.cmake)
include(cmake/UserShaders.cmake)
set_target_properties(bitsal PROPERTIES BITSAL_SIMD "${BITSAL_SIMD}" EXPORT_PROPERTIES BITSAL_SIMD)
include(cmake/AddShader.cmake)

# As in an installed tree, the module folder leads to the headers and the stages' sources.
file(MAKE_DIRECTORY ${module_folder})
foreach(folder include src)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${module_folder}/${folder} SYMBOLIC)
endforeach()

if(BITSAL_PROGRAM)
  include(cmake/Program.cmake)
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
  # An enclosing project asks only for the library, which needs its modules to run.
  add_dependencies(bitsal bitsal_modules)
endif()
include(cmake/Install.cmake)

if(BITSAL_BENCH)
  add_subdirectory(tests/bench)
endif()

if(BITSAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
