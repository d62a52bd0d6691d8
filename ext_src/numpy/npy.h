/* Npy: NumPy's .npy files. */
#ifndef PK_CLASSES_NPY_H
#define PK_CLASSES_NPY_H

void pk_register_npy(void);

#endif
