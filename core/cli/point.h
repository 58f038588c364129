/* Places, as typed on a command line. */
#ifndef WFC_CLI_POINT_H
#define WFC_CLI_POINT_H

#include <wfckit/ruleset.h>

/* Reads "X,Y" or "X,Y,Z", of finite numbers. */
bool wfc_parse_coordinates(const char *text, wfc_point *point);

#endif
