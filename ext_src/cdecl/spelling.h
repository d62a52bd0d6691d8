/* What the spelling of an unknown macro, or of a skipped header, hints at. */
#ifndef PK_CDECL_SPELLING_H
#define PK_CDECL_SPELLING_H

#include "cdecl/flaw.h"

enum {
    PK_HINT_PACKING = 1 << 0,
    PK_HINT_PRAGMA = 1 << 1,
    PK_HINT_OPENS = 1 << 2,
    PK_HINT_CLOSES = 1 << 3,
    PK_HINT_ATTRIBUTE = 1 << 4, /* as the last word: MY_PACKED concerns one record */
};

/* The source between things that may start and end a packing. */
typedef struct pk_stretch {
    const pk_flaw *opener;       /* the outermost one that awaits its partner */
    size_t depth;                /* how many do */
    const pk_flaw *stray_closer; /* one that ends a packing of unknown start, which spoils all that follows */
} pk_stretch;

/* Whether a name has no lower-case letter or starts with an underscore. */
bool pk_is_spelt_like_macro(pk_slice name);

/* Whether a name holds `word`, which is in lower case, in either case. */
bool pk_name_mentions(pk_slice name, const char *word);

/* Whether a name is `word`, which is in lower case, in either case. */
bool pk_name_is(pk_slice name, const char *word);

/* Whether the name of an unknown macro hints that it bears on the layout of what follows. */
bool pk_name_may_pack(pk_slice name);

/* Whether a name ends in a word for packing, as MY_PACKED, ALIGN16 and PACK_STRUCT do. */
bool pk_name_is_like_attribute(pk_slice name);

unsigned pk_hints_of(pk_slice name);

static inline bool pk_hints_close(unsigned hints)
{
    return (hints & (PK_HINT_OPENS | PK_HINT_CLOSES)) == PK_HINT_CLOSES;
}

/* Opens or closes a stretch. In doubt, it opens. */
void pk_stretch_mark(pk_stretch *stretch, unsigned hints, const pk_flaw *flaw);

/* Why a record that is defined here has no certain layout, or NULL. */
static inline const pk_flaw *pk_stretch_flaw(const pk_stretch *stretch)
{
    return stretch->depth > 0 ? stretch->opener : stretch->stray_closer;
}

#endif
