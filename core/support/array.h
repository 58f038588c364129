#ifndef WFC_SUPPORT_ARRAY_H
#define WFC_SUPPORT_ARRAY_H

#define WFC_COUNT_OF(array) (sizeof(array) / sizeof *(array))

#endif
