add_dependencies(bitsal_tests bitsal_program)
add_test(NAME lessons
  COMMAND ${PROJECT_SOURCE_DIR}/docs/lessons/rebuild.sh $<TARGET_FILE:bitsal_program> --check)
