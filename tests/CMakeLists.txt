find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_INCLUDE_DIR AND CMOCKA_LIBRARY)
  # A cross compiler can find the host's copy, which it cannot link.
  include(CheckLibraryExists)
  check_library_exists(${CMOCKA_LIBRARY} _cmocka_run_group_tests "" CMOCKA_LINKS)
endif()

if(CMOCKA_LINKS)
  add_library(test_support OBJECT unit/stages.c unit/support.c)
  target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_include_directories(test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
  target_compile_definitions(test_support PUBLIC FIXTURES="${PROJECT_SOURCE_DIR}/fixtures/")
  target_link_libraries(test_support PUBLIC libnmtdiff ${CMOCKA_LIBRARY})

  set(suites base lines tokenizer pattern dates frames parser label plan pairing limits trend chart
      api cuts released_header)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(APPEND suites allocation)
  endif()
  foreach(suite IN LISTS suites)
    add_executable(test_${suite} unit/test_${suite}.c)
    target_link_libraries(test_${suite} PRIVATE test_support)
    add_test(NAME unit.${suite} COMMAND test_${suite})
  endforeach()
  if(TARGET test_allocation)
    target_link_options(test_allocation PRIVATE
      LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
  endif()
else()
  message(STATUS "No cmocka, so no unit tests; tests/run gets it")
endif()

add_executable(example ${PROJECT_SOURCE_DIR}/docs/example.c)
target_link_libraries(example PRIVATE libnmtdiff)
set_target_properties(example PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(PYTHON python3)
if(PYTHON)
  file(GLOB modules CONFIGURE_DEPENDS command/test_*.py)
  foreach(module IN LISTS modules)
    get_filename_component(name ${module} NAME_WE)
    string(REPLACE test_ command. test ${name})
    add_test(NAME ${test} COMMAND ${PYTHON} -B -m unittest ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/command)
    set_tests_properties(${test} PROPERTIES
      ENVIRONMENT NMTDIFF=$<TARGET_FILE:nmtdiff> FAIL_REGULAR_EXPRESSION "Ran 0 tests")
  endforeach()
endif()
