include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/nmtdiff)
set(data_dir ${CMAKE_INSTALL_DATAROOTDIR})

install(TARGETS nmtdiff)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/src/capture/nmt-capture TYPE BIN)
install(TARGETS libnmtdiff EXPORT nmtdiff INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/nmtdiff TYPE INCLUDE)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_NM AND CMAKE_OBJCOPY)
  configure_file(prefix_symbols.cmake.in prefix_symbols.cmake @ONLY)
  install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/prefix_symbols.cmake)
endif()

install(EXPORT nmtdiff NAMESPACE nmtdiff:: FILE nmtdiffConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(nmtdiffConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/nmtdiffConfigVersion.cmake DESTINATION ${package_dir})

# Relative, so that the file is right under whatever --prefix is given at install time.
file(RELATIVE_PATH include_from_pkgconfig
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(nmtdiff.pc.in nmtdiff.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/nmtdiff.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES ${PROJECT_SOURCE_DIR}/docs/nmtdiff.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(FILES nmtdiff.bash DESTINATION ${data_dir}/bash-completion/completions RENAME nmtdiff)
install(FILES nmtdiff.fish DESTINATION ${data_dir}/fish/vendor_completions.d)
# Debian's zsh looks in the first under /usr, and every zsh in the second under its own prefix.
install(FILES nmtdiff.zsh DESTINATION ${data_dir}/zsh/vendor-completions RENAME _nmtdiff)
install(FILES nmtdiff.zsh DESTINATION ${data_dir}/zsh/site-functions RENAME _nmtdiff)
