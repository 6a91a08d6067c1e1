# What the library needs to compile a user's shader, written beside the modules. It is read by
# src/modules/shader_compiler.cpp.
include(GNUInstallDirs)

string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
separate_arguments(user_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}}")
list(APPEND user_flags -std=c++20 -fPIC -pipe -fdiagnostics-color=never -Werror=return-type)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Two versions of a shader must share no symbol, and an error in a macro belongs where it is used.
  list(APPEND user_flags -fno-gnu-unique -ftrack-macro-expansion=0)
endif()
# `Float x;` is zero with many lanes, so it must be with one, in a returned struct too.
set(user_flags_step -ftrivial-auto-var-init=zero -fno-elide-constructors)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  list(APPEND user_flags_step -enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang)
endif()

# Highway's headers are half of a compile, but they take 80 MB precompiled. So only the build that
# this CPU runs by default gets that.
set(precompiled_simd "")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CROSSCOMPILING
   AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -march=native -dM -E -x c++ /dev/null
    OUTPUT_VARIABLE native_macros ERROR_QUIET)
endif()
set(macro_of_sse4 __SSE4_2__)
set(macro_of_avx2 __AVX2__)
set(macro_of_avx512 __AVX512VL__)
set(macro_of_neon __ARM_NEON)
foreach(simd sse4 avx2 avx512 neon)
  if(simd IN_LIST BITSAL_SIMD AND native_macros MATCHES "${macro_of_${simd}}")
    set(precompiled_simd ${simd})
  endif()
endforeach()

file(GLOB_RECURSE shader_headers CONFIGURE_DEPENDS
  include/bitsal/shader.h include/bitsal/state.h include/bitsal/lanes/*.h include/bitsal/shading/*.h)
set(installed_modules ${CMAKE_INSTALL_LIBDIR}/bitsal)
foreach(simd IN LISTS BITSAL_SIMD)
  set(flags_file ${module_folder}/flags-${simd}.txt)
  set(prelude ${module_folder}/prelude-${simd}.h)
  # The built-in shaders' own flags come from the target, one to a line.
  set(flags ${user_flags} ${user_flags_${simd}}
    "$<TARGET_PROPERTY:bitsal-shading-${simd},COMPILE_OPTIONS>"
    "-idirafter$<JOIN:$<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>,$<SEMICOLON>-idirafter>")
  file(GENERATE OUTPUT ${flags_file} CONTENT "\"$<JOIN:${flags},\"\n\">\"\n")
  configure_file(cmake/shader_prelude.h ${prelude} COPYONLY)
  install(FILES ${flags_file} ${prelude} DESTINATION ${installed_modules})

  if(simd STREQUAL precompiled_simd)
    add_custom_command(OUTPUT ${prelude}.gch
      COMMAND ${CMAKE_CXX_COMPILER} @${flags_file} -w -I${PROJECT_SOURCE_DIR}/include
              -x c++-header ${prelude} -o ${prelude}.gch
      DEPENDS ${prelude} ${flags_file} ${shader_headers}
      COMMENT "Precompiling the shader header" VERBATIM)
    add_custom_target(bitsal_precompiled_header ALL DEPENDS ${prelude}.gch)
    add_dependencies(bitsal_modules bitsal_precompiled_header)
  else()
    file(REMOVE ${prelude}.gch)
  endif()
endforeach()

file(GENERATE OUTPUT ${module_folder}/compiler.txt CONTENT "${CMAKE_CXX_COMPILER}")
install(FILES ${module_folder}/compiler.txt DESTINATION ${installed_modules})
