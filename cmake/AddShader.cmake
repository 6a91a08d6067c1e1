# bitsal_add_shader(NAME SOURCE...)
#
# Adds the target NAME, which builds the shaders once for each instruction set into the folder NAME
# of the current build directory. A program passes that folder to bitsal::load_shaders.
function(bitsal_add_shader name)
  add_custom_target(${name} ALL)
  get_target_property(every_simd bitsal::bitsal BITSAL_SIMD)
  foreach(simd IN LISTS every_simd)
    add_library(${name}-${simd} MODULE ${ARGN})
    set_target_properties(${name}-${simd} PROPERTIES
      PREFIX "" OUTPUT_NAME shaders-${simd}
      LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}/${name}>)
    target_compile_features(${name}-${simd} PRIVATE cxx_std_20)
    # Whatever the build type. The one-lane build adds its own -O0 after this.
    target_compile_options(${name}-${simd} PRIVATE -O2)
    target_link_libraries(${name}-${simd} PRIVATE bitsal::bitsal-shading-${simd})
    target_link_options(${name}-${simd} PRIVATE LINKER:-Bsymbolic)
    add_dependencies(${name} ${name}-${simd})
  endforeach()
endfunction()
