/* The function behind `packed wasm`, which turns the marked functions of a file into a WebAssembly module. */
#ifndef PK_EXPORT_EXPORT_H
#define PK_EXPORT_EXPORT_H

void pk_register_export(int module_type);

#endif
