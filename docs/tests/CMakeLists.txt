# The manual's commands and links, as tests.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(programs ${PROJECT_BINARY_DIR}/bin)

add_test(NAME docs.commands COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh ${programs} ${pages})
add_test(NAME docs.links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links.sh ${pages})
add_test(NAME docs.faults COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/faults.sh ${programs})
