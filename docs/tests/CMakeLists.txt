# The manual's commands and links, as tests.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(programs ${PROJECT_BINARY_DIR}/bin)

add_test(NAME docs.commands COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh ${programs} ${pages})
add_test(NAME docs.links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links.sh ${pages})
add_test(NAME docs.faults COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/faults.sh ${programs})

# The generator's examples. A sanitized build has no shared library for Python to load.
set(generate ${CMAKE_CURRENT_SOURCE_DIR}/generate.sh ${programs})
add_test(NAME examples.generate COMMAND ${generate} $<TARGET_FILE:example_generate>)
add_test(NAME examples.stream
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/stream.sh ${programs} $<TARGET_FILE:example_stream>)
find_program(WFC_PYTHON python3)
if(WFC_PYTHON AND UNIX AND NOT APPLE AND wfckit_IS_TOP_LEVEL AND NOT WFC_SANITIZE)
  add_test(NAME examples.generate_python
           COMMAND ${generate} ${WFC_PYTHON} ${PROJECT_SOURCE_DIR}/docs/examples/generate.py
                   $<TARGET_FILE:wfckit_shared>)
endif()
