/* As golden.c prints them: by the counts propagator, and by the bitset one. */
#include <stdint.h>

static const uint64_t HASHES[][2] = {
    {0x629fd74b6a71c44c, 0x629fd74b6a71c44c}, /* 1 word */
    {0x63c277ddfd813eae, 0x63c277ddfd813eae}, /* 2 words */
    {0x995592f025ff451d, 0x995592f025ff451d}, /* 4 words */
    {0xd898f57301037e12, 0xd898f57301037e12}, /* 8 words */
    {0x3fcd812011ecba44, 0x3fcd812011ecba44}, /* 24 words */
    {0xcf41a325f660dee9, 0xcf41a325f660dee9}, /* cube */
    {0xf21a8b8a61167d67, 0xf21a8b8a61167d67}, /* cube, 8 words */
    {0x9ca9f247c20bbc9f, 0x9ca9f247c20bbc9f}, /* hex */
    {0xdd48efbd16b21507, 0xdd48efbd16b21507}, /* graph */
    {0xf20e58b18e00900d, 0xf20e58b18e00900d}, /* mrv, restart */
    {0x20166cdb676528ce, 0x20166cdb676528ce}, /* scanline, backtrack */
    {0xe883411e2b5959e6, 0xe883411e2b5959e6}, /* full lookahead, repair */
    {0x2893197f898fd3e1, 0x2893197f898fd3e1}, /* textbook */
    {0x484e8ce6baef6bd9, 0x484e8ce6baef6bd9}, /* sample */
    {0x566c9af0456e07c4, 0x566c9af0456e07c4}, /* weight map */
    {0xf808d06db5f60afa, 0xf808d06db5f60afa}, /* count and spacing */
    {0x6144e57eaf328f00, 0x6144e57eaf328f00}, /* loop with bridges */
    {0x8a4fae860ea4c9b0, 0x8a4fae860ea4c9b0}, /* tree */
    {0xd73b97be174f2f39, 0xd73b97be174f2f39}, /* cube maze */
    {0xc4429cf58e813d60, 0xc4429cf58e813d60}, /* hex loop */
    {0x035a173bf015542e, 0x035a173bf015542e}, /* graph forest */
};
