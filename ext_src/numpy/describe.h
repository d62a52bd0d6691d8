/* What a .npy file says before its data. */
#ifndef PK_NUMPY_DESCRIBE_H
#define PK_NUMPY_DESCRIBE_H

#include "engine/compat.h"

#include "core/ctype.h"
#include "core/python_literal.h"

/* The type that elements are saved as: NumPy has no 24-bit integers. */
const pk_ctype *pk_npy_saved_type(const pk_ctype *element);

/*
 * The whole header, or NULL after throwing about argument 2. A field that NumPy has no type for is refused,
 * unless the caller `keeps_layout` elsewhere: it then shows as raw bytes or as padding.
 */
zend_string *pk_npy_describe(const pk_ctype *element, const pk_npy_shape *shape, bool keeps_layout);

#endif
