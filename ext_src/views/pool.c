#include "views/pool.h"

pk_pool_dummy pk_dummy;
