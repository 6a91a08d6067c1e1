find_package(Catch2 REQUIRED)

# One executable a folder, so that a change relinks and reruns only what it touches.
function(bitsal_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${folder}_tests PRIVATE BITSAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests spend their time in the library; optimizing them would only slow the build.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE bitsal ${library_dependencies} Catch2::Catch2WithMain)
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endfunction()

foreach(folder scene io gltf scene_file frame cli)
  bitsal_add_tests(${folder})
endforeach()
