/* As golden.c prints them: by the counts propagator, and by the bitset one. */
#include <stdint.h>

static const uint64_t HASHES[][2] = {
    {0x3f31db3be4a35189, 0x3f31db3be4a35189}, /* 1 word */
    {0x4356ea4daa92aec8, 0x4356ea4daa92aec8}, /* 2 words */
    {0x02059c47114b4fdc, 0x02059c47114b4fdc}, /* 4 words */
    {0xabadcbb9791badd9, 0xabadcbb9791badd9}, /* 8 words */
    {0x5173290bc056c8bf, 0x5173290bc056c8bf}, /* 24 words */
    {0xeac5297e324b43db, 0xeac5297e324b43db}, /* cube */
    {0x487e3f7bcd3ac8e7, 0x487e3f7bcd3ac8e7}, /* cube, 8 words */
    {0xc932a77e41ab5091, 0xc932a77e41ab5091}, /* hex */
    {0x4942f764ed33790b, 0x4942f764ed33790b}, /* graph */
    {0x3799f10576a4d7b9, 0x3799f10576a4d7b9}, /* mrv, restart */
    {0x20166cdb676528ce, 0x20166cdb676528ce}, /* scanline, backtrack */
    {0xe883411e2b5959e6, 0xe883411e2b5959e6}, /* full lookahead, repair */
    {0x2893197f898fd3e1, 0x2893197f898fd3e1}, /* textbook */
    {0xf4afe02fe8d33e03, 0xf4afe02fe8d33e03}, /* sample */
    {0x566c9af0456e07c4, 0x566c9af0456e07c4}, /* weight map */
    {0xf808d06db5f60afa, 0xf808d06db5f60afa}, /* count and spacing */
    {0x4ccc6c3e8f29d5d6, 0x4ccc6c3e8f29d5d6}, /* loop with bridges */
    {0xeaf3b24ad14f9161, 0xeaf3b24ad14f9161}, /* tree */
    {0xb752e8009de494e7, 0xb752e8009de494e7}, /* cube maze */
    {0x6a8354fe3eb68642, 0x6a8354fe3eb68642}, /* hex loop */
    {0x1924440b33a4af6d, 0x1924440b33a4af6d}, /* graph forest */
};
