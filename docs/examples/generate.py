"""Prints a grid as CSV. usage: generate.py LIBRARY BAKED OPTIONS SEED"""
import csv
import sys
from ctypes import CDLL, c_char_p, c_size_t, c_uint16, c_uint32, c_uint64, c_void_p, create_string_buffer

library, path, options, seed = sys.argv[1:]
wfc = CDLL(library)
wfc.wfc_open.argtypes = [c_char_p, c_size_t, c_char_p, c_char_p, c_size_t]
wfc.wfc_open.restype = c_void_p
wfc.wfc_generate.argtypes = [c_void_p, c_uint64, c_void_p, c_size_t]
wfc.wfc_size.argtypes = [c_void_p, c_uint32]
wfc.wfc_tile_name.argtypes = [c_void_p, c_uint16]
wfc.wfc_message.argtypes = wfc.wfc_close.argtypes = [c_void_p]
wfc.wfc_tile_name.restype = wfc.wfc_message.restype = c_char_p

with open(path, "rb") as file:
    baked = file.read()
error = create_string_buffer(1024)
generator = wfc.wfc_open(baked, len(baked), options.encode(), error, len(error))
if not generator:
    sys.exit(error.value.decode(errors="replace"))

width, height, depth = (wfc.wfc_size(generator, axis) for axis in range(3))
tiles = (c_uint16 * (width * height * depth))()
if wfc.wfc_generate(generator, int(seed), tiles, len(tiles)) != 0:
    sys.exit(wfc.wfc_message(generator).decode(errors="replace"))

names = {tile: wfc.wfc_tile_name(generator, tile).decode() for tile in set(tiles)}
rows = ([names[tile] for tile in tiles[at : at + width]] for at in range(0, len(tiles), width))
csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
wfc.wfc_close(generator)
