#include "kernels/total.h"

double pk_wide_to_double(pk_wide value)
{
    bool is_negative = value.limbs[2] >> 63;
    if (is_negative) {
        value = pk_wide_negate(value);
    }
    uint64_t *limbs = value.limbs;
    int exponent = 0;
    for (; limbs[1] != 0 || limbs[2] != 0; exponent++) {
        /* The lowest bit remembers whatever was shifted out, so that rounding sees it. */
        limbs[0] = limbs[0] >> 1 | limbs[1] << 63 | (limbs[0] & 1);
        limbs[1] = limbs[1] >> 1 | limbs[2] << 63;
        limbs[2] >>= 1;
    }
    double magnitude = ldexp((double)limbs[0], exponent);
    return is_negative ? -magnitude : magnitude;
}
