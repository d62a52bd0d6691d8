/* The numbers of Arrow's IPC format, from its Schema.fbs, Message.fbs and File.fbs. */
#ifndef PK_IPC_FORMAT_H
#define PK_IPC_FORMAT_H

#define PK_ARROW_MAGIC "ARROW1"
#define PK_ARROW_MAGIC_SIZE 6
#define PK_ARROW_CONTINUATION 0xffffffffU
#define PK_ARROW_ALIGNMENT 8

enum {
    PK_ARROW_V4 = 3,
    PK_ARROW_V5 = 4
};

/* The members of the union Type. */
typedef enum pk_arrow_tag {
    PK_ARROW_NULL = 1,
    PK_ARROW_INT,
    PK_ARROW_FLOAT,
    PK_ARROW_BINARY,
    PK_ARROW_UTF8,
    PK_ARROW_BOOL,
    PK_ARROW_DECIMAL,
    PK_ARROW_DATE,
    PK_ARROW_TIME,
    PK_ARROW_TIMESTAMP,
    PK_ARROW_INTERVAL,
    PK_ARROW_LIST,
    PK_ARROW_STRUCT,
    PK_ARROW_UNION,
    PK_ARROW_FIXED_SIZE_BINARY,
    PK_ARROW_FIXED_SIZE_LIST,
    PK_ARROW_MAP,
    PK_ARROW_DURATION,
    PK_ARROW_LARGE_BINARY,
    PK_ARROW_LARGE_UTF8,
    PK_ARROW_LARGE_LIST,
    PK_ARROW_RUN_END_ENCODED,
    PK_ARROW_BINARY_VIEW,
    PK_ARROW_UTF8_VIEW,
    PK_ARROW_LIST_VIEW,
    PK_ARROW_LARGE_LIST_VIEW,
    PK_ARROW_TAG_LIMIT
} pk_arrow_tag;

typedef enum pk_arrow_header {
    PK_ARROW_SCHEMA = 1,
    PK_ARROW_DICTIONARY_BATCH,
    PK_ARROW_RECORD_BATCH
} pk_arrow_header;

/* Arrow's codecs, counted from 1. */
typedef enum pk_codec {
    PK_UNCOMPRESSED,
    PK_LZ4,
    PK_ZSTD
} pk_codec;

/* The fields of each table, in order. A union takes two: its tag, and then its value. */
// clang-format off
enum { PK_MESSAGE_VERSION, PK_MESSAGE_HEADER_TAG, PK_MESSAGE_HEADER, PK_MESSAGE_BODY_LENGTH };
enum { PK_FOOTER_VERSION, PK_FOOTER_SCHEMA, PK_FOOTER_DICTIONARIES, PK_FOOTER_BATCHES };
enum { PK_SCHEMA_ENDIANNESS, PK_SCHEMA_FIELDS };
enum { PK_FIELD_NAME, PK_FIELD_NULLABLE, PK_FIELD_TYPE_TAG, PK_FIELD_TYPE, PK_FIELD_DICTIONARY, PK_FIELD_CHILDREN };
enum { PK_ENCODING_ID, PK_ENCODING_INDEX_TYPE, PK_ENCODING_IS_ORDERED };
enum { PK_BATCH_LENGTH, PK_BATCH_NODES, PK_BATCH_BUFFERS, PK_BATCH_COMPRESSION, PK_BATCH_VARIADIC_COUNTS };
enum { PK_DICTIONARY_ID, PK_DICTIONARY_DATA, PK_DICTIONARY_IS_DELTA };
enum { PK_COMPRESSION_CODEC, PK_COMPRESSION_METHOD };
// clang-format on

/* A node is a length and a count of nulls, and a buffer an offset and a length. */
#define PK_ARROW_PAIR_SIZE 16
/* A block is an offset, the length of the metadata in 4 of 8 bytes, and that of the body. */
#define PK_ARROW_BLOCK_SIZE 24

/* A view is a length, and then a short value itself; or else 4 of its bytes, a buffer and an offset. */
#define PK_ARROW_VIEW_SIZE 16
#define PK_ARROW_SHORT_VIEW 12

#endif
