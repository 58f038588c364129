/* As golden.c prints them: by the counts propagator, and by the bitset one. */
#include <stdint.h>

static const uint64_t HASHES[][2] = {
    {0x98338b14ef851908, 0x98338b14ef851908}, /* 1 word */
    {0x88d52a2b1742dfaa, 0x88d52a2b1742dfaa}, /* 2 words */
    {0x3d4ed06adde15d9d, 0x3d4ed06adde15d9d}, /* 4 words */
    {0xe225b833951b586d, 0xe225b833951b586d}, /* 8 words */
    {0x45666bf95e20767f, 0x45666bf95e20767f}, /* 24 words */
    {0xef2effbe03019295, 0xef2effbe03019295}, /* cube */
    {0xbd1b23f58707501e, 0xbd1b23f58707501e}, /* cube, 8 words */
    {0xca38726791491f3a, 0xca38726791491f3a}, /* hex */
    {0xac4fc1feeb729919, 0xac4fc1feeb729919}, /* graph */
    {0x6ef159718cec3f21, 0x6ef159718cec3f21}, /* mrv, restart */
    {0x20166cdb676528ce, 0x20166cdb676528ce}, /* scanline, backtrack */
    {0x7dbb99d5b7e87302, 0x7dbb99d5b7e87302}, /* full lookahead, repair */
    {0x2893197f898fd3e1, 0x2893197f898fd3e1}, /* textbook */
    {0x9b5db3506e533ccc, 0x9b5db3506e533ccc}, /* sample */
    {0xecd08b09a61d3f99, 0xecd08b09a61d3f99}, /* weight map */
    {0xf808d06db5f60afa, 0xf808d06db5f60afa}, /* count and spacing */
    {0x4ccc6c3e8f29d5d6, 0x4ccc6c3e8f29d5d6}, /* loop with bridges */
    {0xeaf3b24ad14f9161, 0xeaf3b24ad14f9161}, /* tree */
    {0xfba0adfb8b02a3c1, 0xfba0adfb8b02a3c1}, /* cube maze */
    {0x26f7a7a1b781a29c, 0x26f7a7a1b781a29c}, /* hex loop */
    {0x4d840c16d2afef31, 0x4d840c16d2afef31}, /* graph forest */
};
