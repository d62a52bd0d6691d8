/* Most files have nothing to rewrite, and searching their text is far quicker than walking their tree. */
#ifndef PK_SYNTAX_PREFILTER_H
#define PK_SYNTAX_PREFILTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether "unpack" or "ord" stands in the source as a word, in any case. */
bool pk_source_may_have_calls(const uint8_t *source, size_t length);

#endif
