/* As golden.c prints them: by the counts propagator, and by the bitset one. */
#include <stdint.h>

static const uint64_t HASHES[][2] = {
    {0x915d1019cde96a07, 0x915d1019cde96a07}, /* 1 word */
    {0xab1ce40e26a07ab6, 0xab1ce40e26a07ab6}, /* 2 words */
    {0x87c690cee21a2c1a, 0x87c690cee21a2c1a}, /* 4 words */
    {0xe1f4ceee5bb0d663, 0xe1f4ceee5bb0d663}, /* 8 words */
    {0x3fcd812011ecba44, 0x3fcd812011ecba44}, /* 24 words */
    {0x1c63af1c84c2ac8c, 0x1c63af1c84c2ac8c}, /* cube */
    {0xfa20c37958278006, 0xfa20c37958278006}, /* cube, 8 words */
    {0x4ba2440c1511dee8, 0x4ba2440c1511dee8}, /* hex */
    {0x5e76746918ee0140, 0x5e76746918ee0140}, /* graph */
    {0xda879a452d336fba, 0xda879a452d336fba}, /* mrv, restart */
    {0x20166cdb676528ce, 0x20166cdb676528ce}, /* scanline, backtrack */
    {0xe883411e2b5959e6, 0xe883411e2b5959e6}, /* full lookahead, repair */
    {0x2893197f898fd3e1, 0x2893197f898fd3e1}, /* textbook */
    {0xdbcd9c9990191a76, 0xdbcd9c9990191a76}, /* sample */
    {0x566c9af0456e07c4, 0x566c9af0456e07c4}, /* weight map */
    {0xf808d06db5f60afa, 0xf808d06db5f60afa}, /* count and spacing */
    {0x6144e57eaf328f00, 0x6144e57eaf328f00}, /* loop with bridges */
    {0x4d3a657f086e220b, 0x4d3a657f086e220b}, /* tree */
    {0xd73b97be174f2f39, 0xd73b97be174f2f39}, /* cube maze */
    {0xc4429cf58e813d60, 0xc4429cf58e813d60}, /* hex loop */
    {0x1c9794a617fbd656, 0x1c9794a617fbd656}, /* graph forest */
};
