target_sources(wfckit PRIVATE exceptions.c masks.c propagator.c)

# The propagators are compiled once for each SIMD level, and propagator.c picks one at run time.
set(levels bitset_128.c bitset_avx2.c bitset_portable.c counts_128.c counts_avx2.c counts_portable.c)
target_sources(wfckit PRIVATE ${levels})

# The loops are vectorised by hand, and gcc spills their sums if it may reorder or sink them.
set_property(SOURCE ${levels} TARGET_DIRECTORY wfckit PROPERTY COMPILE_OPTIONS
             $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-fno-tree-vectorize>
             $<$<C_COMPILER_ID:Clang,AppleClang>:-fno-slp-vectorize>
             $<$<C_COMPILER_ID:GNU>:-fno-tree-reassoc> $<$<C_COMPILER_ID:GNU>:-fno-tree-ter>)
