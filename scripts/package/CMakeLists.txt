# What `cmake --install` and `cpack` deliver. wfc_program installs the programs.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/wfckit)
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# Installs a static library with its headers, its pkg-config file and its shared twin.
function(wfc_install_library archive)
  cmake_parse_arguments(PARSE_ARGV 1 pc "" "ABOUT;REQUIRES;LIBS_PRIVATE" HEADERS)
  install(FILES ${pc_HEADERS} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wfckit)
  configure_file(library.pc.in ${archive}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${archive}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  install(TARGETS ${archive}_shared EXPORT wfckit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

file(GLOB solver_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/include/wfckit/*.h)
set(format_headers ${solver_headers})
list(FILTER solver_headers EXCLUDE REGEX "(formats|files)\\.h$")
list(REMOVE_ITEM format_headers ${solver_headers})

install(TARGETS wfckit EXPORT wfckit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
wfc_install_library(wfckit HEADERS ${solver_headers} LIBS_PRIVATE -lm
                    ABOUT "A Wave Function Collapse solver")
install(EXPORT wfckit NAMESPACE wfckit:: FILE wfckit-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(wfckit-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wfckit-config-version.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)

if(NOT WFC_HARNESS)
  return()
endif()

file(GLOB verify_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/verify/include/wfckit/*.h)
list(FILTER verify_headers EXCLUDE REGEX "oracle\\.h$") # it would bring CaDiCaL with it
install(TARGETS wfckit_formats wfckit_verify)
wfc_install_library(wfckit_formats HEADERS ${format_headers} REQUIRES wfckit
                    LIBS_PRIVATE "-lexpat -lspng -ljansson -lcsv -lz -ldl" ABOUT "wfckit's file formats")
wfc_install_library(wfckit_verify HEADERS ${verify_headers} REQUIRES wfckit
                    ABOUT "wfckit's independent checkers")

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC
        PATTERN man EXCLUDE PATTERN tests EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/core/formats/ruleset.schema.json
        DESTINATION ${CMAKE_INSTALL_DATADIR}/wfckit)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The wfckit project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${PROJECT_DESCRIPTION})
set(CPACK_PACKAGE_DESCRIPTION
    "Programs that generate, check, fuzz and benchmark tile grids, with the C libraries.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# The libraries among these are loaded when needed, so dpkg-shlibdeps does not see them.
string(JOIN " " CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot, libassimp5, libisal2, libnettle8,"
    "libunistring2 | libunistring5, libzstd1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "hyperfine, valgrind")
include(CPack)
