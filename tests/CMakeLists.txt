find_package(Catch2 REQUIRED)

add_custom_target(bitsal_tests)

# One executable a folder, so that a change relinks and reruns only what it touches.
function(bitsal_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${folder}_tests PRIVATE BITSAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests spend their time in the library; optimizing them would only slow the build.
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_link_libraries(${folder}_tests PRIVATE bitsal ${library_dependencies} Catch2::Catch2WithMain)
  add_dependencies(bitsal_tests ${folder}_tests)
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endfunction()

# A folder that needs more than that has a CMakeLists.txt of its own.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM entries bench)
foreach(entry IN LISTS entries)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${entry}/CMakeLists.txt)
    add_subdirectory(${entry})
    get_directory_property(targets DIRECTORY ${entry} BUILDSYSTEM_TARGETS)
    if(targets)
      add_dependencies(bitsal_tests ${targets})
    endif()
  elseif(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${entry})
    bitsal_add_tests(${entry})
  endif()
endforeach()

# These run the program itself.
add_dependencies(cli_tests bitsal_program)
target_compile_definitions(cli_tests PRIVATE BITSAL_PROGRAM_DIR="$<TARGET_FILE_DIR:bitsal_program>")
if(BITSAL_SANITIZE)
  target_compile_definitions(cli_tests PRIVATE BITSAL_SANITIZED)
endif()
add_dependencies(user_shaders_tests bitsal_program)
target_compile_definitions(user_shaders_tests PRIVATE BITSAL_PROGRAM="$<TARGET_FILE:bitsal_program>")

add_dependencies(inspect_tests bitsal_program)
target_sources(inspect_tests PRIVATE cli/workspace.cpp)
target_compile_definitions(inspect_tests PRIVATE
  BITSAL_PROGRAM_DIR="$<TARGET_FILE_DIR:bitsal_program>")
