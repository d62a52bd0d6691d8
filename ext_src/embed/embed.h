/* The classes of Packed\Wasm. */
#ifndef PK_EMBED_EMBED_H
#define PK_EMBED_EMBED_H

void pk_register_wasm(void);

/* Why no module can be loaded, or NULL. */
const char *pk_wasm_refusal(void);

/* For the end of a request, after its objects were freed. */
void pk_wasm_end_request(void);

#endif
