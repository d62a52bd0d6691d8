#include "streams/spares.h"

#include "streams/reader.h"
#include "views/view.h"

pk_spares pk_no_spares;

void pk_start_spares(void)
{
    static pk_reader no_window;
    static pk_view no_struct;
    for (size_t i = 0; i < PK_COUNT_OF(pk_no_spares.objects); i++) {
        pk_no_spares.objects[i] = i < pk_place_of_pair(PK_SPARE_STRUCT, 0) ? &no_window.std : &no_struct.std;
    }
}

void pk_spares_free(pk_spares *spares)
{
    if (spares == &pk_no_spares) {
        return;
    }
    for (size_t i = 0; i < PK_COUNT_OF(spares->objects); i++) {
        if (!pk_is_dummy_spare(spares->objects[i])) {
            OBJ_RELEASE(spares->objects[i]);
        }
    }
    efree(spares);
}
