# The peer that `./dev bench` times beside bitsal.
pkg_check_modules(opengl REQUIRED IMPORTED_TARGET egl opengl)
file(GLOB peer_sources CONFIGURE_DEPENDS peer/*.cpp)
add_executable(bitsal_bench ${peer_sources})
set_target_properties(bitsal_bench PROPERTIES
  OUTPUT_NAME peer RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
target_compile_definitions(bitsal_bench PRIVATE GL_GLEXT_PROTOTYPES)
target_link_libraries(bitsal_bench PRIVATE
  bitsal fmt::fmt meshoptimizer::meshoptimizer PkgConfig::opengl)
