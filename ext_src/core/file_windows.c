#include "core/file.h"

#ifdef _WIN32

#include <stdio.h>
#include <string.h>
#include <windows.h>

#include "core/size.h"

#define LONGEST_WRITE ((size_t)1 << 30)
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

static bool fail_because(pk_file_fault *fault, const char *cause)
{
    snprintf(fault->cause, sizeof(fault->cause), "%s", cause);
    return false;
}

static bool fail(pk_file_fault *fault)
{
    DWORD code = GetLastError();
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    if (!FormatMessageA(flags, NULL, code, 0, fault->cause, sizeof(fault->cause), NULL)) {
        snprintf(fault->cause, sizeof(fault->cause), "Windows error %lu", (unsigned long)code);
    }
    return false;
}

static bool widen(const char *path, wchar_t wide[PK_PATH_SIZE], pk_file_fault *fault)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, PK_PATH_SIZE) != 0 ||
           fail(fault);
}

static bool identify_open_file(HANDLE file, pk_file_identity *identity, pk_file_fault *fault)
{
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) != FILE_TYPE_DISK) {
        return fail_because(fault, "it is a pipe or a device, not a regular file");
    }
    if (!GetFileInformationByHandle(file, &facts)) {
        return fail(fault);
    }
    *identity = (pk_file_identity){
        facts.dwVolumeSerialNumber,
        (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
        (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
        (uint64_t)facts.ftLastWriteTime.dwHighDateTime << 32 | facts.ftLastWriteTime.dwLowDateTime,
    };
    return !(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) || fail_because(fault, "it is a directory");
}

/* Returns NULL on failure. */
static HANDLE open_regular(const char *path, DWORD access, pk_file_identity *identity, pk_file_fault *fault)
{
    wchar_t wide[PK_PATH_SIZE];
    if (!widen(path, wide, fault)) {
        return NULL;
    }
    HANDLE file = CreateFileW(wide, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        fail(fault);
        return NULL;
    }
    if (!identify_open_file(file, identity, fault)) {
        CloseHandle(file);
        return NULL;
    }
    return file;
}

bool pk_file_identify(const char *path, pk_file_identity *identity, pk_file_fault *fault)
{
    HANDLE file = open_regular(path, FILE_READ_ATTRIBUTES, identity, fault);
    return file && CloseHandle(file);
}

bool pk_file_resolve(const char *path, char resolved[PK_PATH_SIZE], pk_file_fault *fault)
{
    wchar_t wide[PK_PATH_SIZE];
    wchar_t full[PK_PATH_SIZE];
    if (!widen(path, wide, fault)) {
        return false;
    }
    DWORD length = GetFullPathNameW(wide, PK_PATH_SIZE, full, NULL);
    if (length >= PK_PATH_SIZE) {
        return fail_because(fault, "the path is too long");
    }
    return (length != 0 &&
            WideCharToMultiByte(CP_UTF8, 0, full, -1, resolved, PK_PATH_SIZE, NULL, NULL) != 0) ||
           fail(fault);
}

static bool map(HANDLE file, uint64_t size, bool writable, pk_mapping *mapping, pk_file_fault *fault)
{
    *mapping = (pk_mapping){.size = size};
    if (size > PK_MAX_SIZE) {
        return fail_because(fault, "it is too large");
    }
    if (size == 0) {
        return true;
    }
    HANDLE section = CreateFileMappingW(file, NULL, writable ? PAGE_READWRITE : PAGE_READONLY,
                                        (DWORD)(size >> 32), (DWORD)size, NULL);
    if (!section) {
        return fail(fault);
    }
    mapping->bytes = MapViewOfFile(section, writable ? FILE_MAP_WRITE : FILE_MAP_READ, 0, 0, size);
    bool mapped = mapping->bytes || fail(fault);
    CloseHandle(section);
    return mapped;
}

bool pk_mapping_open(const char *path, bool writable, pk_mapping *mapping, pk_file_fault *fault)
{
    pk_file_identity identity;
    HANDLE file = open_regular(path, GENERIC_READ | (writable ? GENERIC_WRITE : 0), &identity, fault);
    if (!file) {
        return false;
    }
    bool mapped = map(file, identity.size, writable, mapping, fault);
    mapping->file = identity;
    if (mapped && writable) {
        mapping->handle = file;
    } else {
        CloseHandle(file);
    }
    return mapped;
}

bool pk_mapping_share(size_t size, pk_mapping *mapping, pk_file_fault *fault)
{
    return map(INVALID_HANDLE_VALUE, size, true, mapping, fault);
}

bool pk_mapping_flush(const pk_mapping *mapping, size_t offset, size_t length, pk_file_fault *fault)
{
    return length == 0 || !mapping->handle ||
           (FlushViewOfFile(mapping->bytes + offset, length) && FlushFileBuffers(mapping->handle)) ||
           fail(fault);
}

void pk_mapping_close(pk_mapping *mapping)
{
    if (mapping->bytes) {
        UnmapViewOfFile(mapping->bytes);
    }
    if (mapping->handle) {
        CloseHandle(mapping->handle);
    }
}

static bool write_pieces(HANDLE file, const pk_file_piece *pieces, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        DWORD written = 0;
        for (size_t done = 0; done < pieces[i].size; done += written) {
            size_t rest = pieces[i].size - done;
            if (!WriteFile(file, (const char *)pieces[i].bytes + done,
                           (DWORD)(rest < LONGEST_WRITE ? rest : LONGEST_WRITE), &written, NULL)) {
                return false;
            }
        }
    }
    return FlushFileBuffers(file);
}

bool pk_file_replace(const char *path, const pk_file_piece *pieces, size_t count, pk_file_fault *fault)
{
    char draft_path[PK_PATH_SIZE + 64];
    wchar_t target[PK_PATH_SIZE];
    wchar_t draft[PK_PATH_SIZE];
    snprintf(draft_path, sizeof(draft_path), "%s.%lu.tmp", path, (unsigned long)GetCurrentThreadId());
    if (!widen(path, target, fault) || !widen(draft_path, draft, fault)) {
        return false;
    }
    HANDLE file = CreateFileW(draft, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return fail(fault);
    }
    bool written = write_pieces(file, pieces, count) || fail(fault);
    CloseHandle(file);
    /* ReplaceFileW() keeps the old file's permissions, but needs there to be one. */
    bool replaced =
        written &&
        (ReplaceFileW(target, draft, NULL, 0, NULL, NULL) ||
         MoveFileExW(draft, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) || fail(fault));
    if (!replaced) {
        DeleteFileW(draft);
    }
    return replaced;
}

#endif
