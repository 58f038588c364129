# The solver library. Each folder adds its own sources.
add_library(wfckit STATIC)
add_library(wfckit::wfckit ALIAS wfckit)
target_include_directories(wfckit PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                  PRIVATE .)
set(libm $<$<NOT:$<BOOL:${WIN32}>>:m>)
target_link_libraries(wfckit PRIVATE ${libm})

# For the harness and the tests: the library, with headers such as "support/pool.h".
add_library(wfckit_internal INTERFACE)
target_include_directories(wfckit_internal INTERFACE .)
target_link_libraries(wfckit_internal INTERFACE wfckit ${libm})

add_subdirectory(support)
add_subdirectory(grid)
add_subdirectory(rules)
add_subdirectory(wave)
add_subdirectory(propagate)
add_subdirectory(constraints)
add_subdirectory(learn)
add_subdirectory(search)
add_subdirectory(solver)
add_subdirectory(world)
add_subdirectory(movement)
add_subdirectory(options)
add_subdirectory(generator)
wfc_shared_library(wfckit shared)

if(WFC_HARNESS)
  add_subdirectory(formats)
  add_subdirectory(cli)
endif()
