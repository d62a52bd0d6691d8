#include "cdecl/type_hint.h"

/* The position of the first digit at or after `from`, or the name's length. */
static size_t find_digit(pk_slice name, size_t from)
{
    while (from < name.length && (name.start[from] < '0' || name.start[from] > '9')) {
        from++;
    }
    return from;
}

static bool have_same_digits(pk_slice one, pk_slice other)
{
    size_t in_one = find_digit(one, 0);
    size_t in_other = find_digit(other, 0);
    while (in_one < one.length && in_other < other.length && one.start[in_one] == other.start[in_other]) {
        in_one = find_digit(one, in_one + 1);
        in_other = find_digit(other, in_other + 1);
    }
    return in_one == one.length && in_other == other.length;
}

static pk_slice rest_of(pk_slice name, size_t from)
{
    return (pk_slice){name.start + from, name.length - from};
}

/* Whether `typed` is `meant` with two neighbours swapped, or a letter dropped or doubled, after the first. */
static bool is_slip(pk_slice typed, pk_slice meant)
{
    size_t at = 0;
    while (at < typed.length && at < meant.length && typed.start[at] == meant.start[at]) {
        at++;
    }
    if (at == 0) {
        return false;
    }
    if (typed.length + 1 == meant.length) {
        return pk_slices_equal(rest_of(typed, at), rest_of(meant, at + 1));
    }
    if (typed.length == meant.length + 1) {
        return typed.start[at] == typed.start[at - 1] &&
               pk_slices_equal(rest_of(typed, at + 1), rest_of(meant, at));
    }
    return typed.length == meant.length && at + 2 <= typed.length && typed.start[at] == meant.start[at + 1] &&
           typed.start[at + 1] == meant.start[at] &&
           pk_slices_equal(rest_of(typed, at + 2), rest_of(meant, at + 2));
}

void pk_consider_record_name(pk_nearest *search, pk_slice candidate)
{
    if (have_same_digits((pk_slice){search->wanted, search->wanted_length}, candidate)) {
        pk_nearest_consider(search, candidate.start, candidate.length);
    }
}

void pk_consider_type_name(pk_nearest *search, pk_slice candidate)
{
    pk_slice wanted = {search->wanted, search->wanted_length};
    /* The first letter tells the kind of number, and so whether the digits count bits or, as in f8, bytes. */
    bool names_width =
        find_digit(wanted, 0) < wanted.length && (wanted.start[0] | 0x20) == (candidate.start[0] | 0x20);
    if (names_width || is_slip(wanted, candidate)) {
        pk_consider_record_name(search, candidate);
    }
}
