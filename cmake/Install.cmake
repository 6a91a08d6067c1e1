# What `cmake --install` and CPack lay out. Every part finds the others by a relative path, so the
# tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(installed_modules ${CMAKE_INSTALL_LIBDIR}/bitsal)
set(installed_package ${CMAKE_INSTALL_LIBDIR}/cmake/bitsal)

install(TARGETS bitsal EXPORT bitsal INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/bitsal TYPE INCLUDE)

# Whatever is built into the module folder is installed into it.
get_directory_property(targets BUILDSYSTEM_TARGETS)
foreach(target IN LISTS targets)
  get_target_property(shared_folder ${target} LIBRARY_OUTPUT_DIRECTORY)
  get_target_property(static_folder ${target} ARCHIVE_OUTPUT_DIRECTORY)
  if(shared_folder STREQUAL module_folder)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/..)
    install(TARGETS ${target} DESTINATION ${installed_modules})
  elseif(static_folder STREQUAL module_folder)
    install(TARGETS ${target} EXPORT bitsal DESTINATION ${installed_modules}
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endforeach()

# The sources that a debugger steps through, and the headers that shaders compile against.
install(DIRECTORY src/pipeline src/passes src/shading src/shaders src/support
  DESTINATION ${installed_modules}/src)
install(FILES src/inspect/bitsal_gdb.py DESTINATION ${installed_modules})
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/bitsal ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
file(CREATE_LINK ${to_headers} ${PROJECT_BINARY_DIR}/links/include SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/links/include DESTINATION ${installed_modules})

install(EXPORT bitsal NAMESPACE bitsal:: FILE bitsalTargets.cmake DESTINATION ${installed_package})
write_basic_package_version_file(bitsalConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/bitsalConfig.cmake cmake/AddShader.cmake
  ${PROJECT_BINARY_DIR}/bitsalConfigVersion.cmake DESTINATION ${installed_package})
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs/ TYPE DOC)

if(BITSAL_PROGRAM)
  file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(bitsal_program PROPERTIES INSTALL_RPATH $ORIGIN/${to_library})
  install(TARGETS bitsal_program)
  install(FILES src/cli/completion.bash RENAME bitsal
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The bitsal maintainers")
  set(CPACK_PACKAGE_DESCRIPTION "Draws 3D models and scenes without a GPU or a display.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # For compiling shaders and programs, and for stepping through the stages.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, libhwy-dev, libglm-dev, gdb")
  include(CPack)
endif()
