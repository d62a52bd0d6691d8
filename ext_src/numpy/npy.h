/* Npy: NumPy's .npy files. */
#ifndef PK_NUMPY_NPY_H
#define PK_NUMPY_NPY_H

void pk_register_npy(void);

#endif
