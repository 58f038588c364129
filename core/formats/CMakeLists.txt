# The file formats: the only code that knows XML, JSON, CSV or PNG.
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET expat spng yajl)
find_library(WFC_CSV_LIBRARY csv REQUIRED)

add_library(wfckit_formats STATIC
  # Plumbing.
  color.c csv.c files.c node.c parse_json.c parse_xml.c png.c reader.c
  # Readers.
  document.c graph.c images.c jobs.c json_ruleset.c json_tile.c mxgmn.c node_raster.c
  rasters.c read_grids.c tiled.c
  # Tracks.
  plot_tracks.c read_tracks.c write_tracks.c
  # Writers.
  graph_picture.c picture.c sketch.c sprites.c stage.c tmx.c vox.c write.c write_png.c
  write_text.c)
target_compile_definitions(wfckit_formats PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(wfckit_formats PUBLIC wfckit
                                     PRIVATE wfckit_internal PkgConfig::codecs ${WFC_CSV_LIBRARY})

wfc_tests(formats wfckit_formats wfckit_internal)
if(WFC_TESTS)
  target_compile_definitions(formats_test_setup INTERFACE _XOPEN_SOURCE=700)
  target_link_libraries(formats_test_setup INTERFACE PkgConfig::codecs)
  add_test(NAME formats.schema
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/schema.sh
                   ${CMAKE_CURRENT_SOURCE_DIR}/ruleset.schema.json ${PROJECT_SOURCE_DIR}/docs/examples)
endif()
