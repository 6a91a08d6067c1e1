add_dependencies(bitsal_tests bitsal_program)
add_test(NAME docs
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/examples.py $<TARGET_FILE:bitsal_program>)
