/* As golden.c prints them: by the counts propagator, and by the bitset one. */
#include <stdint.h>

static const uint64_t HASHES[][2] = {
    {0xbcb93327b094fd5d, 0xbcb93327b094fd5d}, /* 1 word */
    {0x30ba3a39d5ccec3a, 0x30ba3a39d5ccec3a}, /* 2 words */
    {0x9648d8c1cec27f30, 0x9648d8c1cec27f30}, /* 4 words */
    {0x3b08a93450715ed8, 0x3b08a93450715ed8}, /* 8 words */
    {0x38f9f2df35e403f7, 0x38f9f2df35e403f7}, /* 24 words */
    {0x9c0043daea7ee602, 0x9c0043daea7ee602}, /* cube */
    {0xeab95457f27ddde8, 0xeab95457f27ddde8}, /* cube, 8 words */
    {0x9e75cac6b61190ff, 0x9e75cac6b61190ff}, /* hex */
    {0x5acd2550ec2a2569, 0x5acd2550ec2a2569}, /* graph */
    {0xb220c0945063dd6e, 0xb220c0945063dd6e}, /* mrv, restart */
    {0xa26b0b2769dac934, 0xa26b0b2769dac934}, /* scanline, backtrack */
    {0x04eb42473c51fcc4, 0x04eb42473c51fcc4}, /* full lookahead, repair */
    {0x2893197f898fd3e1, 0x2893197f898fd3e1}, /* textbook */
    {0xa8cef7a028de91b1, 0xa8cef7a028de91b1}, /* sample */
    {0x6e798baed43d5cd7, 0x6e798baed43d5cd7}, /* weight map */
    {0x5eb59443fb63e63f, 0x5eb59443fb63e63f}, /* count and spacing */
    {0x424c1748aaf79acf, 0x424c1748aaf79acf}, /* loop with bridges */
    {0x94028457c50d1118, 0x94028457c50d1118}, /* tree */
    {0xfa7a6119e1e63a3f, 0xfa7a6119e1e63a3f}, /* cube maze */
    {0xef39973315a6881d, 0xef39973315a6881d}, /* hex loop */
    {0xed0479d78977eb78, 0xed0479d78977eb78}, /* graph forest */
};
