#include "base/lanes.h"

/* Each level doubles the table: its bit is first clear, and then set, which puts its number in front of the rest. */
#define BIT0(rest) (rest), (rest) << 8
#define BIT1(rest) BIT0(rest), BIT0((rest) << 8 | 1)
#define BIT2(rest) BIT1(rest), BIT1((rest) << 8 | 2)
#define BIT3(rest) BIT2(rest), BIT2((rest) << 8 | 3)
#define BIT4(rest) BIT3(rest), BIT3((rest) << 8 | 4)
#define BIT5(rest) BIT4(rest), BIT4((rest) << 8 | 5)
#define BIT6(rest) BIT5(rest), BIT5((rest) << 8 | 6)

const uint64_t lanes_listed[256] = {BIT6(UINT64_C(0)), BIT6(UINT64_C(7))};
