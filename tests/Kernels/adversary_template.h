/*
 * Makes keys on which one level's quicksort picks a bad pivot every time. A key stays undecided, above all
 * the others, until it would be the pivot, and then becomes the next smallest. The includer has included
 * the level's source, and defines FUNCTION, KEY and NAME, which this file undefines.
 */
void FUNCTION(KEY *input, size_t length)
{
    const KEY undecided = (KEY)length;
    KEY keys[length];
    for (size_t i = 0; i < length; i++) {
        input[i] = keys[i] = undecided + (KEY)i;
    }
    KEY decided = 0;
    for (size_t first = 0; first < length / 2;) {
        KEY pivot = PK_JOIN(choose_pivot, NAME)(keys + first, length - first);
        if (pivot < undecided) {
            first += PK_JOIN(partition, NAME)(keys + first, length - first, pivot);
            continue;
        }
        size_t place = first;
        while (keys[place] != pivot) {
            place++;
        }
        input[pivot - undecided] = keys[place] = decided++;
    }
}

#undef NAME
#undef KEY
#undef FUNCTION
