if(NOT BITSAL_VIEWER)
  return()
endif()

add_library(virtual_screen OBJECT virtual_screen.cpp)
target_compile_options(virtual_screen PUBLIC -O0)
target_link_libraries(virtual_screen PUBLIC bitsal)

add_executable(viewer_tests changes_test.cpp panels_test.cpp window_test.cpp)
target_include_directories(viewer_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(viewer_tests PRIVATE BITSAL_PROGRAM="$<TARGET_FILE:bitsal_program>")
target_link_libraries(viewer_tests PRIVATE bitsal_viewer_code virtual_screen Catch2::Catch2WithMain)
add_dependencies(viewer_tests bitsal_program bitsal_viewer)
add_test(NAME viewer COMMAND viewer_tests)

# Run by hand: docs/viewer.md says how.
add_executable(viewer_benchmark benchmark.cpp)
set_target_properties(viewer_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(viewer_benchmark PRIVATE bitsal_viewer_code virtual_screen)
add_dependencies(viewer_benchmark bitsal_modules)
