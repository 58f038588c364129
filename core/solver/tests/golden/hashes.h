/* As golden.c prints them: by the counts propagator, and by the bitset one. */
#include <stdint.h>

static const uint64_t HASHES[][2] = {
    {0x98338b14ef851908, 0x98338b14ef851908}, /* 1 word */
    {0x88d52a2b1742dfaa, 0x88d52a2b1742dfaa}, /* 2 words */
    {0x3d4ed06adde15d9d, 0x3d4ed06adde15d9d}, /* 4 words */
    {0xe225b833951b586d, 0xe225b833951b586d}, /* 8 words */
    {0x45666bf95e20767f, 0x45666bf95e20767f}, /* 24 words */
    {0xdee3c93175463ecf, 0xdee3c93175463ecf}, /* cube */
    {0xbd1b23f58707501e, 0xbd1b23f58707501e}, /* cube, 8 words */
    {0xca38726791491f3a, 0xca38726791491f3a}, /* hex */
    {0xf649bb94200bda9e, 0xf649bb94200bda9e}, /* graph */
    {0x6ef159718cec3f21, 0x6ef159718cec3f21}, /* mrv, restart */
    {0x07bc942a4e5db62f, 0x07bc942a4e5db62f}, /* scanline, backtrack */
    {0x7dbb99d5b7e87302, 0x7dbb99d5b7e87302}, /* full lookahead, repair */
    {0x2893197f898fd3e1, 0x2893197f898fd3e1}, /* textbook */
    {0x9b5db3506e533ccc, 0x9b5db3506e533ccc}, /* sample */
    {0x58b8424a5132cc80, 0x58b8424a5132cc80}, /* weight map */
    {0xf4c66e22a90a0461, 0xf4c66e22a90a0461}, /* count and spacing */
    {0xc4fc530d2c034513, 0xc4fc530d2c034513}, /* loop with bridges */
    {0x31007cb06f61b765, 0x31007cb06f61b765}, /* tree */
    {0xa56627f820366e9a, 0xa56627f820366e9a}, /* cube maze */
    {0x662bedfde3942204, 0x662bedfde3942204}, /* hex loop */
    {0x82aad5efe59dd4ef, 0x82aad5efe59dd4ef}, /* graph forest */
    {0x821e895d1154baa4, 0x821e895d1154baa4}, /* world */
    {0xee417d4f8a17142b, 0xee417d4f8a17142b}, /* world of hexes */
    {0xb2fbae659015e5d8, 0xb2fbae659015e5d8}, /* world with a floor */
};
