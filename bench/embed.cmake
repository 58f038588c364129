# cmake -DOUTPUT=FILE.c -DFILES=A;B -P embed.cmake: writes the files as wfc_embedded_files.
set(arrays "")
set(entries "")
foreach(path IN LISTS FILES)
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER "file_${name}" array)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}};\n")
  string(APPEND entries "    {\"${name}\", ${array}, sizeof ${array}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"machine/machine.h\"\n\n${arrays}\n"
     "const wfc_embedded_file wfc_embedded_files[] = {\n${entries}    {NULL, NULL, 0},\n};\n")
