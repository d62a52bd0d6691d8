#include "cdecl/context.h"

#include <stdarg.h>
#include <stdio.h>

#define FIRST_LIST_CAPACITY 4

bool pk_slice_is_identifier(pk_slice slice)
{
    for (size_t i = 0; i < slice.length; i++) {
        char byte = slice.start[i];
        bool is_letter = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
        if (!is_letter && (i == 0 || byte < '0' || byte > '9')) {
            return false;
        }
    }
    return slice.length > 0;
}

const char *pk_slice_printable(pk_slice slice, char *text, size_t capacity)
{
    size_t length = slice.length < capacity ? slice.length : capacity - 1;
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)(slice.start[i] >= ' ' && slice.start[i] <= '~' ? slice.start[i] : '?');
    }
    text[length] = '\0';
    return text;
}

pk_context pk_context_start(const pk_allocator *allocator, pk_slice source, pk_diagnostic *fault)
{
    return (pk_context){.source = source,
                        .kept = {.allocator = allocator},
                        .scratch = {.allocator = allocator},
                        .fault = fault,
                        .platform = &pk_platforms[PK_LINUX_64],
                        .is_platform_assumed = true};
}

void pk_context_release(pk_context *context)
{
    pk_arena_release(&context->kept);
    pk_arena_release(&context->scratch);
}

void pk_fail(pk_context *context, pk_location place, const char *format, ...)
{
    if (context->failed) {
        return;
    }
    context->failed = true;

    char reason[PK_DIAGNOSTIC_MAX_REASON];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof(reason), format, arguments);
    va_end(arguments);

    pk_diagnostic_set(context->fault, reason);
    context->fault_place = place;
}

bool pk_check_stack(pk_context *context, pk_location place)
{
    if (pk_is_above_floor(context->stack_floor)) {
        return true;
    }
    context->is_exhausted |= !context->failed;
    pk_fail(context, place, "The C stack is too small for nesting this deep; " PK_STACK_ADVICE);
    return false;
}

static void *allocate(pk_context *context, pk_arena *arena, size_t count, size_t item_size)
{
    void *piece = pk_arena_allocate(arena, count, item_size);
    if (piece == NULL) {
        context->is_exhausted = true;
        pk_fail(context, NULL, "Out of memory");
    }
    return piece;
}

void *pk_allocate_kept(pk_context *context, size_t count, size_t item_size)
{
    return allocate(context, &context->kept, count, item_size);
}

void *pk_allocate_scratch(pk_context *context, size_t count, size_t item_size)
{
    return allocate(context, &context->scratch, count, item_size);
}

void *pk_grow_scratch(pk_context *context, void *items, size_t count, size_t item_size)
{
    if (count == 0) {
        return pk_allocate_scratch(context, FIRST_LIST_CAPACITY, item_size);
    }
    /* Capacities are powers of two, so the count alone tells when a list is full. */
    if (count < FIRST_LIST_CAPACITY || (count & (count - 1)) != 0) {
        return items;
    }
    void *grown = pk_allocate_scratch(context, count * 2, item_size);
    return grown == NULL ? NULL : memcpy(grown, items, count * item_size);
}

const char *pk_keep_text(pk_context *context, const char *prefix, pk_slice text)
{
    size_t prefix_length = strlen(prefix);
    char *copy = pk_allocate_kept(context, prefix_length + text.length + 1, 1);
    if (copy != NULL && text.length > 0) {
        memcpy(copy, prefix, prefix_length + 1);
        memcpy(copy + prefix_length, text.start, text.length);
    }
    return copy;
}
