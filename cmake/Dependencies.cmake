find_package(PkgConfig REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(hwy REQUIRED GLOBAL)  # An enclosing project's shaders use it too.
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET
  libpng libjpeg libwebpdemux libdeflate OpenEXR>=3 draco RapidJSON)

set(library_dependencies
  fmt::fmt TBB::tbb hwy::hwy nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
  meshoptimizer::meshoptimizer PkgConfig::codecs ${CMAKE_DL_LIBS})
