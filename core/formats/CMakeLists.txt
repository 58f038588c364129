# The file formats: the only code that knows XML, JSON, CSV or PNG.
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET expat spng zlib)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
find_library(WFC_CSV_LIBRARY csv REQUIRED)

# Each folder includes only those above it.
add_library(wfckit_formats STATIC
  syntax/color.c syntax/csv.c syntax/files.c syntax/letter_case.c syntax/library.c syntax/node.c
  syntax/number.c syntax/packing.c syntax/parse_json.c syntax/parse_xml.c syntax/png.c
  syntax/png_stream.c syntax/read_vox.c syntax/reader.c syntax/unicode.c syntax/write_json.c
  syntax/write_png.c

  solids/check_mesh.c solids/profiles.c solids/read_mesh.c solids/voxel_faces.c solids/voxel_mesh.c

  tiled/from_json.c tiled/layer_data.c tiled/map.c tiled/stack.c tiled/tileset.c

  grids/node_raster.c grids/orient_raster.c grids/rasters.c grids/read_grids.c
  grids/sample_raster.c grids/write_text.c

  rulesets/document.c rulesets/graph.c rulesets/ground.c rulesets/images.c rulesets/jobs.c
  rulesets/graph_csv.c rulesets/graph_json.c rulesets/graph_mesh.c rulesets/json_import.c
  rulesets/json_ruleset.c rulesets/json_tile.c rulesets/map_cells.c rulesets/map_sample.c
  rulesets/markov.c rulesets/mxgmn.c rulesets/reach.c rulesets/sample_slips.c rulesets/samples.c
  rulesets/screenshot.c rulesets/solid_tiles.c rulesets/solutions.c rulesets/wang.c

  render/gltf.c render/graph_picture.c render/instances.c render/map_picture.c render/picture.c
  render/placements.c render/sketch.c render/solid_picture.c render/sprites.c render/stage.c
  render/tmx.c render/vox.c render/write.c

  tracks/plot_tracks.c tracks/read_tracks.c tracks/write_tracks.c)
target_compile_definitions(wfckit_formats PRIVATE _XOPEN_SOURCE=700 ZLIB_CONST)
target_link_libraries(wfckit_formats PUBLIC wfckit
                                     PRIVATE wfckit_internal PkgConfig::codecs PkgConfig::jansson
                                             ${WFC_CSV_LIBRARY} ${CMAKE_DL_LIBS})

# These are loaded when a file first needs them, by the name that linking would have recorded.
foreach(name IN ITEMS assimp isal nettle unistring zstd)
  string(TOUPPER ${name} upper)
  find_library(WFC_${upper}_LIBRARY ${name} REQUIRED)
  file(REAL_PATH ${WFC_${upper}_LIBRARY} file)
  string(REGEX MATCH "lib${name}\\.so(\\.[0-9]+)?" soname ${file})
  target_compile_definitions(wfckit_formats PRIVATE WFC_${upper}_LIBRARY="${soname}")
endforeach()
# AddressSanitizer can pass on Assimp's exceptions only if it finds the C++ library at start-up.
if(WFC_SANITIZE)
  target_link_libraries(wfckit_formats PRIVATE -Wl,--push-state,--no-as-needed,-lstdc++,--pop-state)
endif()
wfc_shared_library(wfckit_formats formats)

wfc_tests(formats wfckit_formats wfckit_internal)
if(WFC_TESTS)
  target_compile_definitions(formats_test_setup INTERFACE _XOPEN_SOURCE=700)
  target_link_libraries(formats_test_setup INTERFACE PkgConfig::codecs PkgConfig::jansson)
  add_test(NAME formats.schema
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/schema.sh
                   ${CMAKE_CURRENT_SOURCE_DIR}/ruleset.schema.json ${PROJECT_SOURCE_DIR}/docs/examples)
endif()
