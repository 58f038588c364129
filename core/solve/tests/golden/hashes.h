/* As golden.c prints them: by the counts propagator, and by the bitset one. */
#include <stdint.h>

static const uint64_t HASHES[][2] = {
    {0x4fa4ad4b20d88d77, 0x4fa4ad4b20d88d77}, /* 1 word */
    {0x2b5938f48e0a071a, 0x2b5938f48e0a071a}, /* 2 words */
    {0x04b2c4b45adddea7, 0x04b2c4b45adddea7}, /* 4 words */
    {0xa487460b940b7e1c, 0xa487460b940b7e1c}, /* 8 words */
    {0x957ef17911ba8777, 0x957ef17911ba8777}, /* 24 words */
    {0x3bdf3c3bbf8cca06, 0x3bdf3c3bbf8cca06}, /* cube */
    {0x40822430b0600133, 0x40822430b0600133}, /* cube, 8 words */
    {0x95351243b79fb5ae, 0x95351243b79fb5ae}, /* hex */
    {0x07dbc8ea54cd9477, 0x07dbc8ea54cd9477}, /* graph */
    {0x2c1cb0b68f98ce25, 0x2c1cb0b68f98ce25}, /* mrv, restart */
    {0x9602412de3e1b2be, 0x9602412de3e1b2be}, /* scanline, backtrack */
    {0x2c328214879b123b, 0x2c328214879b123b}, /* full lookahead, repair */
    {0x2893197f898fd3e1, 0x2893197f898fd3e1}, /* textbook */
    {0x42df889bda354add, 0x42df889bda354add}, /* sample */
    {0x566c9af0456e07c4, 0x566c9af0456e07c4}, /* weight map */
    {0x2895cf7d648b4911, 0x2895cf7d648b4911}, /* count and spacing */
    {0x174ffa7df6a0539f, 0x174ffa7df6a0539f}, /* loop with bridges */
    {0xd5830576dfa79ffd, 0xd5830576dfa79ffd}, /* tree */
    {0x351e2f7a8fa024c2, 0x351e2f7a8fa024c2}, /* cube maze */
    {0xcc5b3485b1f7c254, 0xcc5b3485b1f7c254}, /* hex loop */
    {0xa63b279177d35bb9, 0xa63b279177d35bb9}, /* graph forest */
};
