target_sources(wfckit PRIVATE exceptions.c masks.c propagator.c)

# The propagators are compiled once for each SIMD level, and propagator.c picks one at run time.
function(wfc_simd_level level lanes)
  add_library(wfckit_${level} OBJECT bitset.c counts.c)
  target_include_directories(wfckit_${level} PRIVATE .. ../include)
  target_compile_definitions(wfckit_${level} PRIVATE WFC_SIMD_LEVEL=${level} WFC_LANES=${lanes})
  target_compile_options(wfckit_${level} PRIVATE ${ARGN}
    # The loops are vectorised by hand, and gcc spills their sums if it may reorder them.
    -fno-tree-vectorize $<$<C_COMPILER_ID:GNU>:-fno-tree-reassoc>)
  target_sources(wfckit PRIVATE $<TARGET_OBJECTS:wfckit_${level}>)
endfunction()

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" WFC_X86_64)
check_symbol_exists(__aarch64__ "" WFC_AARCH64)
wfc_simd_level(portable 1)
if(WFC_X86_64)
  wfc_simd_level(sse2 2)
  # GCC for Windows cannot align 32-byte vectors on the stack, so there they are half that size.
  if(MINGW)
    wfc_simd_level(avx2 2 -mavx2 -mbmi -mbmi2 -mpopcnt -mprefer-vector-width=128)
  else()
    wfc_simd_level(avx2 4 -mavx2 -mbmi -mbmi2 -mpopcnt)
  endif()
elseif(WFC_AARCH64)
  wfc_simd_level(neon 2)
endif()
