#include "core/file.h"

#ifdef _WIN32

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include "core/size.h"

#define LONGEST_WRITE ((size_t)1 << 30)
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define NAME_ATTEMPTS 100

/* These let a path be longer than MAX_PATH. The second takes the place of a server's two backslashes. */
#define LONG_PREFIX L"\\\\?\\"
#define LONG_SERVER_PREFIX L"\\\\?\\UNC\\"
#define LENGTH_OF(text) (PK_COUNT_OF(text) - 1)
/* The room that a draft's name needs, beyond the path that it replaces. */
#define DRAFT_NAME_SIZE 64
#define WIDE_PATH_SIZE (LENGTH_OF(LONG_SERVER_PREFIX) + PK_PATH_SIZE + DRAFT_NAME_SIZE)

static bool fail_because(pk_file_fault *fault, const char *cause)
{
    snprintf(fault->cause, sizeof(fault->cause), "%s", cause);
    return false;
}

static bool fail(pk_file_fault *fault)
{
    DWORD code = GetLastError();
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    wchar_t text[sizeof(fault->cause)];
    DWORD length = FormatMessageW(flags, NULL, code, 0, text, PK_COUNT_OF(text), NULL);
    while (length > 0 && wcschr(L". \r\n", text[length - 1])) {
        text[--length] = L'\0';
    }
    if (length == 0 ||
        !WideCharToMultiByte(CP_UTF8, 0, text, -1, fault->cause, sizeof(fault->cause), NULL, NULL)) {
        snprintf(fault->cause, sizeof(fault->cause), "Windows error %lu", (unsigned long)code);
    }
    return false;
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

/* Gives the path without dots, with backslashes, and with the prefix for long paths. */
static bool widen(const char *path, wchar_t wide[WIDE_PATH_SIZE], pk_file_fault *fault)
{
    wchar_t full[PK_PATH_SIZE];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, PK_PATH_SIZE)) {
        return fail(fault);
    }
    DWORD length = GetFullPathNameW(wide, PK_PATH_SIZE, full, NULL);
    if (length == 0 || length >= PK_PATH_SIZE) {
        return length == 0 ? fail(fault) : fail_because(fault, "the path is too long");
    }
    if (starts_with(full, LONG_PREFIX) || starts_with(full, L"\\\\.\\")) {
        swprintf(wide, WIDE_PATH_SIZE, L"%ls", full);
    } else if (starts_with(full, L"\\\\")) {
        swprintf(wide, WIDE_PATH_SIZE, LONG_SERVER_PREFIX L"%ls", full + 2);
    } else {
        swprintf(wide, WIDE_PATH_SIZE, LONG_PREFIX L"%ls", full);
    }
    return true;
}

/* Drops the prefix for long paths, which open_basedir would not match. */
static bool narrow(const wchar_t *wide, char path[PK_PATH_SIZE], pk_file_fault *fault)
{
    int length = 0;
    if (starts_with(wide, LONG_SERVER_PREFIX)) {
        path[length++] = '\\';
        wide += LENGTH_OF(LONG_SERVER_PREFIX) - 1;
    } else if (starts_with(wide, LONG_PREFIX)) {
        wide += LENGTH_OF(LONG_PREFIX);
    }
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path + length, PK_PATH_SIZE - length, NULL, NULL) ||
           fail_because(fault, "the path is too long");
}

/* Returns the file's name within a widened path. */
static wchar_t *name_within(wchar_t *path)
{
    return wcsrchr(path, L'\\') + 1;
}

/* Opens a file or a folder, and keeps nobody else from using it. */
static HANDLE open_existing(const wchar_t *path, DWORD access)
{
    return CreateFileW(path, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool identify_open_file(HANDLE file, pk_file_identity *identity, pk_file_fault *fault)
{
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    if (GetFileType(file) != FILE_TYPE_DISK) {
        return fail_because(fault, "it is a pipe or a device, not a regular file");
    }
    if (!GetFileInformationByHandle(file, &facts) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof(times))) {
        return fail(fault);
    }
    *identity = (pk_file_identity){
        facts.dwVolumeSerialNumber,
        (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
        (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
        (uint64_t)times.ChangeTime.QuadPart,
    };
    return !(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) || fail_because(fault, "it is a directory");
}

/* Returns NULL on failure. */
static HANDLE open_regular(const char *path, DWORD access, pk_file_identity *identity, pk_file_fault *fault)
{
    wchar_t wide[WIDE_PATH_SIZE];
    if (!widen(path, wide, fault)) {
        return NULL;
    }
    HANDLE file = open_existing(wide, access);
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

bool pk_file_is_settled(const pk_file_identity *identity)
{
    const uint64_t second = 10000000U;
    /* The system's clock ticks every 16 ms. A time with no fraction may be in steps of two seconds. */
    uint64_t tick = identity->changed % second == 0 ? 2 * second : second / 25;
    FILETIME time;
    GetSystemTimeAsFileTime(&time);
    /* A file server's clock may be ahead of ours. */
    uint64_t now = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return (now > identity->changed ? now - identity->changed : identity->changed - now) > tick;
}

bool pk_file_identify(const char *path, pk_file_identity *identity, pk_file_fault *fault)
{
    HANDLE file = open_regular(path, FILE_READ_ATTRIBUTES, identity, fault);
    return file && CloseHandle(file);
}

/* Closes `file`, which may be the result of a failure to open it. */
static bool final_path(HANDLE file, wchar_t path[WIDE_PATH_SIZE], pk_file_fault *fault)
{
    if (file == INVALID_HANDLE_VALUE) {
        return fail(fault);
    }
    DWORD length = GetFinalPathNameByHandleW(file, path, PK_PATH_SIZE, VOLUME_NAME_DOS);
    bool found = length != 0 || fail(fault);
    CloseHandle(file);
    return found && (length < PK_PATH_SIZE || fail_because(fault, "the path is too long"));
}

bool pk_file_resolve(const char *path, char resolved[PK_PATH_SIZE], pk_file_fault *fault)
{
    wchar_t wide[WIDE_PATH_SIZE];
    wchar_t found[WIDE_PATH_SIZE];
    if (!widen(path, wide, fault)) {
        return false;
    }
    HANDLE file = open_existing(wide, 0);
    if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_FILE_NOT_FOUND) {
        return final_path(file, found, fault) && narrow(found, resolved, fault);
    }
    const wchar_t *name = name_within(wide);
    swprintf(found, WIDE_PATH_SIZE, L"%.*ls", (int)(name - wide), wide);
    if (!final_path(open_existing(found, 0), found, fault)) {
        return false;
    }
    size_t length = wcslen(found);
    /* Only the root of a drive ends in a backslash. */
    length -= found[length - 1] == L'\\';
    if (length + 1 + wcslen(name) >= WIDE_PATH_SIZE) {
        return fail_because(fault, "the path is too long");
    }
    swprintf(found + length, WIDE_PATH_SIZE - length, L"\\%ls", name);
    return narrow(found, resolved, fault);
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
    pk_file_identity identity = {0};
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

struct pk_file_writer {
    HANDLE file;
};

bool pk_file_write(pk_file_writer *writer, uint64_t position, const void *bytes, size_t size)
{
    DWORD written = 0;
    for (size_t done = 0; done < size; done += written) {
        size_t rest = size - done;
        OVERLAPPED place = {.Offset = (DWORD)(position + done),
                            .OffsetHigh = (DWORD)((position + done) >> 32)};
        if (!WriteFile(writer->file, (const char *)bytes + done,
                       (DWORD)(rest < LONGEST_WRITE ? rest : LONGEST_WRITE), &written, &place)) {
            return false;
        }
    }
    return true;
}

/* The new file while it is being written. */
typedef struct draft {
    HANDLE file;
    wchar_t path[WIDE_PATH_SIZE];
} draft;

/* Returns who may use a file, for the caller to free, or NULL if its file system does not say. */
static void *permissions_of(const wchar_t *path)
{
    DWORD size = 0;
    GetFileSecurityW(path, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void *permissions = size == 0 ? NULL : malloc(size);
    if (permissions && !GetFileSecurityW(path, DACL_SECURITY_INFORMATION, permissions, size, &size)) {
        free(permissions);
        return NULL;
    }
    return permissions;
}

/* Creates the draft under a free name beside the target, with the target's permissions. */
static bool open_draft(draft *new_file, const wchar_t *target, pk_file_fault *fault)
{
    SECURITY_ATTRIBUTES security = {sizeof(security), permissions_of(target), FALSE};
    wchar_t *name = name_within(wcscpy(new_file->path, target));
    int attempt = 0;
    do {
        LARGE_INTEGER now;
        QueryPerformanceCounter(&now);
        swprintf(name, DRAFT_NAME_SIZE, L".packed-%lu-%lu-%d.tmp", GetCurrentThreadId(), now.LowPart,
                 attempt);
        new_file->file = CreateFileW(new_file->path, GENERIC_WRITE | DELETE, SHARE_ALL, &security, CREATE_NEW,
                                     FILE_ATTRIBUTE_NORMAL, NULL);
    } while (new_file->file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS &&
             ++attempt < NAME_ATTEMPTS);
    bool opened = new_file->file != INVALID_HANDLE_VALUE || fail(fault);
    free(security.lpSecurityDescriptor);
    return opened;
}

/* As rename() on POSIX, for NTFS from Windows 10 on. Older headers lack these names. */
static bool rename_over_open_file(HANDLE file, const wchar_t *target)
{
    enum {
        RENAME_WITH_FLAGS = 22,
        REPLACE_IF_EXISTS = 1,
        POSIX_SEMANTICS = 2
    };
    struct {
        DWORD flags;
        HANDLE folder;
        DWORD path_size;
        wchar_t path[WIDE_PATH_SIZE];
    } request = {REPLACE_IF_EXISTS | POSIX_SEMANTICS, NULL, (DWORD)(wcslen(target) * sizeof(wchar_t)), {0}};
    wcscpy(request.path, target);
    return SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS, &request,
                                      sizeof(request));
}

static bool move(const wchar_t *from, const wchar_t *to)
{
    return MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

/* A mapped file that cannot be replaced can still be renamed. Between the moves, the path names nothing. */
static bool move_old_file_aside(const draft *new_file, const wchar_t *target, pk_file_fault *fault)
{
    wchar_t aside[WIDE_PATH_SIZE];
    swprintf(aside, WIDE_PATH_SIZE, L"%ls.old", new_file->path);
    if (!MoveFileExW(target, aside, 0)) {
        return fail(fault);
    }
    if (!move(new_file->path, target)) {
        fail(fault);
        MoveFileExW(aside, target, 0);
        return false;
    }
    /* DeleteFileW() may refuse a mapped file. */
    HANDLE old = CreateFileW(aside, DELETE, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (old != INVALID_HANDLE_VALUE) {
        CloseHandle(old);
    }
    return true;
}

static bool move_into_place(const draft *new_file, const wchar_t *target, pk_file_fault *fault)
{
    if (move(new_file->path, target)) {
        return true;
    }
    bool is_in_use = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_USER_MAPPED_FILE;
    return is_in_use ? move_old_file_aside(new_file, target, fault) : fail(fault);
}

static bool require_replaceable(const wchar_t *target, pk_file_fault *fault)
{
    DWORD attributes = GetFileAttributesW(target);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return true;
    }
    if (attributes & FILE_ATTRIBUTE_DIRECTORY) {
        return fail_because(fault, "it is a directory");
    }
    return !(attributes & FILE_ATTRIBUTE_READONLY) || fail_because(fault, "it is read-only");
}

/* Not ReplaceFileW(): it always leaves the path empty for a moment, and for good if it fails halfway. */
bool pk_file_replace(const char *path, pk_file_filler fill, void *context, pk_file_fault *fault)
{
    wchar_t target[WIDE_PATH_SIZE];
    draft new_file;
    if (!widen(path, target, fault) || !require_replaceable(target, fault) ||
        !open_draft(&new_file, target, fault)) {
        return false;
    }
    bool written =
        (fill(&(pk_file_writer){new_file.file}, context) && FlushFileBuffers(new_file.file)) || fail(fault);
    if (written && rename_over_open_file(new_file.file, target)) {
        bool durable = FlushFileBuffers(new_file.file);
        CloseHandle(new_file.file);
        return durable || fail_because(fault, "it was replaced, but may not survive a crash");
    }
    CloseHandle(new_file.file);
    bool replaced = written && move_into_place(&new_file, target, fault);
    if (!replaced) {
        DeleteFileW(new_file.path);
    }
    return replaced;
}

#endif
