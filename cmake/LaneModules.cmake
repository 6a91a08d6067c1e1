# The lane code, compiled once for each instruction set. Each build is a module of its own, so that
# the linker can never pick an AVX-512 copy of an inline function for a CPU that lacks it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(every_simd step neon)
else()
  set(every_simd step sse4 avx2 avx512)
endif()
set(BITSAL_SIMD "${every_simd}" CACHE STRING "The builds of the pipeline to make")

set(any_lane_flags -ffp-contract=off -fno-math-errno -fvisibility=hidden -fvisibility-inlines-hidden)
set(wide_flags -DHWY_COMPILE_ONLY_STATIC -DHWY_DISABLE_PCLMUL_AES -fno-trapping-math -Wno-psabi)
set(lane_flags_step -DBITSAL_ONE_LANE -O0 -g -fwrapv -Werror=double-promotion)
set(lane_flags_sse4 ${wide_flags} -msse4.2 -mpopcnt)
set(lane_flags_avx2 ${wide_flags} -mavx2 -mpopcnt -mbmi -mbmi2 -mfma -mf16c)
set(lane_flags_avx512 ${lane_flags_avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
set(lane_flags_neon ${wide_flags} -march=armv8-a+crypto)

file(GLOB shading_sources CONFIGURE_DEPENDS src/shading/*.cpp)
file(GLOB stage_sources CONFIGURE_DEPENDS src/pipeline/*.cpp src/passes/*.cpp)
file(GLOB shader_sources CONFIGURE_DEPENDS src/shaders/*.cpp)
set(module_folder ${PROJECT_BINARY_DIR}/lib/bitsal)

add_custom_target(bitsal_modules)
foreach(simd IN LISTS BITSAL_SIMD)
  # What every shader links: texture and shadow filtering.
  add_library(bitsal-shading-${simd} STATIC ${shading_sources})
  add_library(bitsal::bitsal-shading-${simd} ALIAS bitsal-shading-${simd})
  set_target_properties(bitsal-shading-${simd} PROPERTIES
    POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${module_folder})
  target_compile_options(bitsal-shading-${simd} PUBLIC ${any_lane_flags} ${lane_flags_${simd}})
  target_include_directories(bitsal-shading-${simd} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_include_directories(bitsal-shading-${simd} SYSTEM PUBLIC
    $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)

  # The stages have one register a value and shaders two, so they cannot share a module.
  add_library(bitsal-${simd} MODULE ${stage_sources})
  target_compile_definitions(bitsal-${simd} PRIVATE BITSAL_ONE_REGISTER)
  target_link_libraries(bitsal-${simd} PRIVATE glm::glm)
  add_library(bitsal-shaders-${simd} MODULE ${shader_sources})
  set_target_properties(bitsal-shaders-${simd} PROPERTIES OUTPUT_NAME shaders-${simd})
  foreach(module bitsal-${simd} bitsal-shaders-${simd})
    set_target_properties(${module} PROPERTIES
      PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${module_folder} UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(${module} PRIVATE src)
    target_link_libraries(${module} PRIVATE bitsal-shading-${simd})
    target_link_options(${module} PRIVATE LINKER:-Bsymbolic)
    add_dependencies(bitsal_modules ${module})
  endforeach()
endforeach()

# What stops gdb in the step build. `debugger_script` looks for it beside the modules.
configure_file(src/inspect/bitsal_gdb.py ${module_folder}/bitsal_gdb.py COPYONLY)
