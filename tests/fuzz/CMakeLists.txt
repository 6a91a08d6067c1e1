add_library(fuzz_targets OBJECT targets.cpp library_input.cpp workbench.cpp fuzzer.cpp
  ${PROJECT_SOURCE_DIR}/src/cli/batch/camera_json.cpp ${PROJECT_SOURCE_DIR}/src/cli/batch/name_pattern.cpp)
set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD ON)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(fuzz_targets PUBLIC BITSAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_targets PUBLIC bitsal fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(fuzz_targets bitsal_modules)
if(NOT BITSAL_SANITIZE MATCHES "fuzzer")
  target_compile_options(fuzz_targets PRIVATE -O0)
endif()

add_executable(fuzz_tests replay_test.cpp)
target_link_libraries(fuzz_tests PRIVATE fuzz_targets Catch2::Catch2WithMain)
target_compile_options(fuzz_tests PRIVATE -O0)
add_test(NAME fuzz COMMAND fuzz_tests)

if(BITSAL_SANITIZE MATCHES "undefined" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  target_compile_options(bitsal PRIVATE -fsanitize-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/ignored.txt)
endif()

if(BITSAL_SANITIZE MATCHES "fuzzer")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)

  # The sanitizers watch the pipeline, but the search is steered by the readers and validators.
  foreach(module bitsal bitsal-shading bitsal-shaders)
    target_compile_options(${module}-${BITSAL_SIMD} PRIVATE -fno-sanitize=fuzzer-no-link)
  endforeach()

  # With limits this low, all that is within them is quick, so any slow input is a finding.
  file(READ ${PROJECT_SOURCE_DIR}/include/bitsal/limits.h limits)
  foreach(limit "texture_side = 512" "triangles = 50'000" "nodes = 2'000" "unpacked_bytes = 500'000"
      "generated_vertices = 30'000" "generated_texels = 600'000" "generated_keyframes = 10'000")
    string(REGEX MATCH "[a-z_]+" name ${limit})
    string(REGEX REPLACE " ${name} = [^;]+" " ${limit}" limits "${limits}")
  endforeach()
  file(CONFIGURE OUTPUT low/bitsal/limits.h CONTENT "${limits}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/bitsal/limits.h)
  target_include_directories(bitsal BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/low)
endif()
