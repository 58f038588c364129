/* As golden.c prints them: by the counts propagator, and by the bitset one. */
#include <stdint.h>

static const uint64_t HASHES[][2] = {
    {0xe4bef1a97f798196, 0xe4bef1a97f798196}, /* 1 word */
    {0x947a20318b599f2d, 0x947a20318b599f2d}, /* 2 words */
    {0x421cd5e4888f2383, 0x421cd5e4888f2383}, /* 4 words */
    {0xe225b833951b586d, 0xe225b833951b586d}, /* 8 words */
    {0x45666bf95e20767f, 0x45666bf95e20767f}, /* 24 words */
    {0xdf7f5d221d61d5fd, 0xdf7f5d221d61d5fd}, /* cube */
    {0xbd1b23f58707501e, 0xbd1b23f58707501e}, /* cube, 8 words */
    {0x6c530d261fd0c44c, 0x6c530d261fd0c44c}, /* hex */
    {0xf01dcc513009616f, 0xf01dcc513009616f}, /* graph */
    {0x6ef159718cec3f21, 0x6ef159718cec3f21}, /* mrv, restart */
    {0x07bc942a4e5db62f, 0x07bc942a4e5db62f}, /* scanline, backtrack */
    {0x7dbb99d5b7e87302, 0x7dbb99d5b7e87302}, /* full lookahead, repair */
    {0x2893197f898fd3e1, 0x2893197f898fd3e1}, /* textbook */
    {0x9b5db3506e533ccc, 0x9b5db3506e533ccc}, /* sample */
    {0x58b8424a5132cc80, 0x58b8424a5132cc80}, /* weight map */
    {0x41fcf565697af2f2, 0x41fcf565697af2f2}, /* count and spacing */
    {0x8a279600d29416a2, 0x8a279600d29416a2}, /* loop with bridges */
    {0x8def8b1279453b1f, 0x8def8b1279453b1f}, /* tree */
    {0x0de68f4479909951, 0x0de68f4479909951}, /* cube maze */
    {0x3228517a59b6526d, 0x3228517a59b6526d}, /* hex loop */
    {0x27be0f5962981b3a, 0x27be0f5962981b3a}, /* graph forest */
    {0xfb39e72cbe42ffa5, 0xfb39e72cbe42ffa5}, /* world */
    {0x0d823fae78aeafd6, 0x0d823fae78aeafd6}, /* world of hexes */
    {0x6d51359641b511a4, 0x6d51359641b511a4}, /* world with a floor */
    {0xd9a2cc26a70b9ed9, 0xd9a2cc26a70b9ed9}, /* districts */
};
