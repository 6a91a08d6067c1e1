# The bitsal program: the command line and the viewer.
find_package(CLI11 REQUIRED)

file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(bitsal_program ${program_sources})
set_target_properties(bitsal_program PROPERTIES
  OUTPUT_NAME bitsal RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(bitsal_program PRIVATE src)
target_link_libraries(bitsal_program PRIVATE
  bitsal CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS}
  resolv)  # The C library keeps base64 there.
# Optimizing CLI11 triples its compile time to save a fraction of a millisecond. Its slow copies of
# std::string's functions are hidden, or the TOML library would call them.
set_source_files_properties(src/cli/dispatch.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O0;-fvisibility-inlines-hidden"
  COMPILE_DEFINITIONS BITSAL_VERSION="${PROJECT_VERSION}")
add_dependencies(bitsal_program bitsal_modules)

# `bitsal view` loads this module, so that no other command needs SDL or waits for it to load.
if(BITSAL_VIEWER)
  find_package(SDL2 REQUIRED)
  pkg_check_modules(panels REQUIRED IMPORTED_TARGET imgui fontconfig)
  # An object library, so that the viewer's tests and its benchmark can link it too.
  file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS src/viewer/*.cpp)
  add_library(bitsal_viewer_code OBJECT ${viewer_sources})
  set_target_properties(bitsal_viewer_code PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
  # Its time goes to SDL and the renderer, so optimizing it further would only slow the build.
  target_compile_options(bitsal_viewer_code PRIVATE -Og)
  target_include_directories(bitsal_viewer_code PUBLIC src)
  target_link_libraries(bitsal_viewer_code PUBLIC bitsal fmt::fmt SDL2::SDL2 PkgConfig::panels)

  add_library(bitsal_viewer MODULE)
  set_target_properties(bitsal_viewer PROPERTIES
    PREFIX "" OUTPUT_NAME viewer LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/bitsal)
  target_link_libraries(bitsal_viewer PRIVATE bitsal_viewer_code)
endif()
