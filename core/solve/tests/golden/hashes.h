/* As golden.c prints them: by the counts propagator, and by the bitset one. */
#include <stdint.h>

static const uint64_t HASHES[][2] = {
    {0x915d1019cde96a07, 0x915d1019cde96a07}, /* 1 word */
    {0x9576c74d67a295bc, 0x9576c74d67a295bc}, /* 2 words */
    {0x1ef51c9136091c9b, 0x1ef51c9136091c9b}, /* 4 words */
    {0xabadcbb9791badd9, 0xabadcbb9791badd9}, /* 8 words */
    {0x5173290bc056c8bf, 0x5173290bc056c8bf}, /* 24 words */
    {0x1c63af1c84c2ac8c, 0x1c63af1c84c2ac8c}, /* cube */
    {0x487e3f7bcd3ac8e7, 0x487e3f7bcd3ac8e7}, /* cube, 8 words */
    {0x4ba2440c1511dee8, 0x4ba2440c1511dee8}, /* hex */
    {0xf050c2ad002e9a7b, 0xf050c2ad002e9a7b}, /* graph */
    {0xda879a452d336fba, 0xda879a452d336fba}, /* mrv, restart */
    {0x20166cdb676528ce, 0x20166cdb676528ce}, /* scanline, backtrack */
    {0xe883411e2b5959e6, 0xe883411e2b5959e6}, /* full lookahead, repair */
    {0x2893197f898fd3e1, 0x2893197f898fd3e1}, /* textbook */
    {0xf4afe02fe8d33e03, 0xf4afe02fe8d33e03}, /* sample */
    {0x566c9af0456e07c4, 0x566c9af0456e07c4}, /* weight map */
    {0xf808d06db5f60afa, 0xf808d06db5f60afa}, /* count and spacing */
    {0x6144e57eaf328f00, 0x6144e57eaf328f00}, /* loop with bridges */
    {0x4d3a657f086e220b, 0x4d3a657f086e220b}, /* tree */
    {0xd73b97be174f2f39, 0xd73b97be174f2f39}, /* cube maze */
    {0xc4429cf58e813d60, 0xc4429cf58e813d60}, /* hex loop */
    {0x1c9794a617fbd656, 0x1c9794a617fbd656}, /* graph forest */
};
