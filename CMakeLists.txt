cmake_minimum_required(VERSION 3.16)

file(STRINGS src/api/nmtdiff.c version_line REGEX "^#define VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(nmtdiff VERSION ${version} LANGUAGES C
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

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  option(BUILD_TESTING "Build the tests" ON)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()

  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "nmtdiff maintainers")
  set(CPACK_PACKAGE_VENDOR "nmtdiff maintainers")
  set(CPACK_PACKAGE_DESCRIPTION
      "Tells what grew between saved HotSpot NMT reports, by how much, and from where.")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  include(CPack)
endif()
