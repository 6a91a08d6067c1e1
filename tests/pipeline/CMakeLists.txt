# Each stage by itself, in the one-lane build, where a Float is a float. tests/frame shows that
# the other builds agree with it.
if(NOT TARGET bitsal-shading-step)
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(pipeline_tests ${sources})
set_target_properties(pipeline_tests PROPERTIES UNITY_BUILD ON)
target_include_directories(pipeline_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_compile_options(pipeline_tests PRIVATE -g0)
target_link_libraries(pipeline_tests PRIVATE bitsal-shading-step glm::glm Catch2::Catch2WithMain)
add_test(NAME pipeline COMMAND pipeline_tests)
