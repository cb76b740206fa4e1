# The stages, in the order in which data flows through them.
set(folders base scan report resident parse plan diff judge explain view emit api)
list(TRANSFORM folders APPEND /*.c)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})

add_library(libnmtdiff STATIC ${sources})
add_library(nmtdiff::nmtdiff ALIAS libnmtdiff)
set_target_properties(libnmtdiff PROPERTIES
  OUTPUT_NAME nmtdiff EXPORT_NAME nmtdiff POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(libnmtdiff
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

option(NMTDIFF_SHORTCUTS "Read common lines by short cuts; OFF is slower, and only for tests" ON)
if(NOT NMTDIFF_SHORTCUTS)
  target_compile_definitions(libnmtdiff PRIVATE NMTDIFF_SHORTCUTS=0)
endif()

# Saves a jump on each call of memchr and memcmp, of which a line needs several.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_compile_options(libnmtdiff PRIVATE -fno-plt)
endif()

add_executable(nmtdiff cli/arguments.c cli/glob_order.c cli/main.c cli/name_pairs.c)
target_include_directories(nmtdiff PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nmtdiff PRIVATE libnmtdiff)
set_target_properties(nmtdiff PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_subdirectory(install)
