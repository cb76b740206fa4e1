cmake_minimum_required(VERSION 3.16)
project(nmtdiff VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Compare saved JVM Native Memory Tracking reports")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES
   AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-pedantic -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes
                      -Wmissing-prototypes)
endif()
# Without this, a 32-bit build cannot open a log of more than 2 GB.
add_compile_definitions(_FILE_OFFSET_BITS=64)

add_subdirectory(src)

option(BUILD_TESTING "Add the tests; they are compiled only by tests/run" ON)
if(BUILD_TESTING AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND EXISTS ${PROJECT_SOURCE_DIR}/tests/CMakeLists.txt)
  enable_testing()
  add_subdirectory(tests)
endif()
