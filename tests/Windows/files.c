/* Checks the contract of core/file.h, on Windows or POSIX. Takes the absolute path of a folder to create. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "core/atomic.h"
#include "core/file.h"
#include "core/size.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))

typedef struct path {
    char text[PK_PATH_SIZE];
} path;

static pk_file_fault fault;

static void fail(int line, const char *condition)
{
    fprintf(stderr, "%s:%d: %s\n    the last cause was \"%s\"\n", __FILE__, line, condition, fault.cause);
    exit(1);
}

#ifdef _WIN32

#define SLASH "\\"

static const wchar_t *widen(const path *name)
{
    static wchar_t wide[PK_PATH_SIZE] = L"\\\\?\\";
    CHECK(MultiByteToWideChar(CP_UTF8, 0, name->text, -1, wide + 4, PK_PATH_SIZE - 4) != 0);
    return wide;
}

#define create_folder(name) CreateDirectoryW(widen(name), NULL)
#define remove_folder(name) RemoveDirectoryW(widen(name))
#define remove_file(name) DeleteFileW(widen(name))

#else

#define SLASH "/"
#define create_folder(name) (mkdir((name)->text, 0777) == 0)
#define remove_folder(name) (rmdir((name)->text) == 0)
#define remove_file(name) (unlink((name)->text) == 0)

#endif

static path inside(const path *folder, const char *name)
{
    path joined;
    CHECK(snprintf(joined.text, sizeof(joined.text), "%s" SLASH "%s", folder->text, name) < PK_PATH_SIZE);
    return joined;
}

static bool save(const path *file, const char *contents)
{
    return pk_file_replace(file->text, pk_write_pieces, (pk_file_piece[]){{contents, strlen(contents)}, {0}},
                           &fault);
}

static pk_mapping map(const path *file, bool writable)
{
    pk_mapping mapping;
    CHECK(pk_mapping_open(file->text, writable, &mapping, &fault));
    return mapping;
}

static bool shows(const pk_mapping *mapping, const char *contents)
{
    return mapping->size == strlen(contents) && memcmp(mapping->bytes, contents, mapping->size) == 0;
}

static bool holds(const path *file, const char *contents)
{
    pk_mapping mapping = map(file, false);
    bool is_same = shows(&mapping, contents);
    pk_mapping_close(&mapping);
    return is_same;
}

static bool is_stale(const pk_mapping *mapping, const path *file)
{
    pk_file_identity now;
    return !pk_file_identify(file->text, &now, &fault) || now.device != mapping->file.device ||
           now.number != mapping->file.number || now.size != mapping->file.size;
}

/* Whether an operation failed, with a cause that can end a sentence. */
static bool refused(bool succeeded)
{
    size_t length = strlen(fault.cause);
    return !succeeded && length > 0 && !strchr(". \r\n", fault.cause[length - 1]);
}

static void check_pieces(const path *folder)
{
    path file = inside(folder, "pieces");
    pk_file_piece pieces[] = {{"one\n", 4}, {"", 0}, {"two\x1a", 4}, {0}};
    CHECK(pk_file_replace(file.text, pk_write_pieces, pieces, &fault));
    CHECK(holds(&file, "one\ntwo\x1a"));
    CHECK(save(&file, "less"));
    CHECK(holds(&file, "less"));
    CHECK(remove_file(&file));
}

static void check_empty_file(const path *folder)
{
    path file = inside(folder, "empty");
    CHECK(save(&file, ""));
    for (int writable = 0; writable <= 1; writable++) {
        pk_mapping mapping = map(&file, writable);
        CHECK(mapping.bytes == NULL && mapping.size == 0 && !is_stale(&mapping, &file));
        CHECK(pk_mapping_flush(&mapping, 0, 0, &fault));
        pk_mapping_close(&mapping);
    }
    CHECK(remove_file(&file));
}

static void check_writing_through(const path *folder)
{
    path file = inside(folder, "written");
    CHECK(save(&file, "abcdef"));
    pk_mapping reader = map(&file, false);
    pk_mapping writer = map(&file, true);
    memcpy(writer.bytes + 3, "DE", 2);
    CHECK(shows(&reader, "abcDEf"));
    CHECK(pk_mapping_flush(&writer, 3, 2, &fault));
    CHECK(!is_stale(&reader, &file));
    pk_mapping_close(&writer);
    pk_mapping_close(&reader);
    CHECK(holds(&file, "abcDEf"));
    CHECK(remove_file(&file));
}

static void check_replacing_while_mapped(const path *folder, bool writable)
{
    path file = inside(folder, "reloaded");
    CHECK(save(&file, "1st"));
    pk_mapping first = map(&file, writable);
    CHECK(save(&file, "2nd"));
    pk_mapping second = map(&file, writable);
    CHECK(is_stale(&first, &file) && !is_stale(&second, &file));

    /* The new contents come from the very file that they replace. */
    CHECK(pk_file_replace(file.text, pk_write_pieces, (pk_file_piece[]){{second.bytes, 2}, {0}}, &fault));
    CHECK(shows(&first, "1st") && shows(&second, "2nd") && holds(&file, "2n"));
    pk_mapping_close(&first);
    CHECK(remove_file(&file));
    CHECK(is_stale(&second, &file));
    pk_mapping_close(&second);
}

static void check_sharing(void)
{
    pk_mapping mapping;
    CHECK(pk_mapping_share(0, &mapping, &fault) && mapping.bytes == NULL);
    pk_mapping_close(&mapping);
    CHECK(refused(pk_mapping_share(PK_MAX_SIZE, &mapping, &fault)));

    CHECK(pk_mapping_share(100000, &mapping, &fault) && mapping.size == 100000);
    CHECK(mapping.bytes[0] == 0 && mapping.bytes[99999] == 0);
    for (size_t width = 4; width <= 8; width += 4) {
        const uint8_t desired[8] = {1, 2, 3, 0x84, 5, 6, 7, 0x88};
        uint8_t expected[8] = {0};
        uint8_t *counter = mapping.bytes + 4 * width;
        CHECK(pk_compare_exchange(width, counter, expected, desired));
        CHECK(!pk_compare_exchange(width, counter, expected, desired));
        CHECK(memcmp(expected, desired, width) == 0 && counter[width] == 0);
        CHECK(pk_compare_exchange(width, counter, expected, desired));
    }
    CHECK(pk_mapping_flush(&mapping, 0, mapping.size, &fault));
    pk_mapping_close(&mapping);
}

static void check_unmappable(const path *name, const char *cause)
{
    pk_file_identity identity;
    pk_mapping mapping;
    CHECK(refused(pk_file_identify(name->text, &identity, &fault)) && strstr(fault.cause, cause));
    CHECK(refused(pk_mapping_open(name->text, false, &mapping, &fault)) && strstr(fault.cause, cause));
    CHECK(refused(pk_mapping_open(name->text, true, &mapping, &fault)));
}

static void check_missing_file(const path *folder)
{
    path missing = inside(folder, "missing");
    path below = inside(&missing, "file");
    check_unmappable(&missing, "");
    CHECK(refused(save(&below, "lost")));
}

static void check_directory(const path *folder)
{
    path directory = inside(folder, "directory");
    CHECK(create_folder(&directory));
    check_unmappable(&directory, "it is a directory");
    CHECK(refused(save(&directory, "lost")) && strstr(fault.cause, "it is a directory"));
    CHECK(remove_folder(&directory));
}

static bool resolves_to(const path *given, const path *expected)
{
    char resolved[PK_PATH_SIZE];
    return pk_file_resolve(given->text, resolved, &fault) && strcmp(resolved, expected->text) == 0;
}

static void check_resolving(const path *folder)
{
    path child = inside(folder, "child");
    path detour = inside(folder, "child/.././file");
    path file = inside(folder, "file");
    path orphan = inside(folder, "missing/file");
    char resolved[PK_PATH_SIZE];
    CHECK(create_folder(&child));
    CHECK(resolves_to(&detour, &file));
    CHECK(save(&file, "here"));
    CHECK(resolves_to(&detour, &file));
    CHECK(refused(pk_file_resolve(orphan.text, resolved, &fault)));
    CHECK(remove_file(&file) && remove_folder(&child));
}

/* The name is that of a folder and of a file within it. */
static void check_name(const path *folder, const char *name, bool resolve)
{
    path child = inside(folder, name);
    path file = inside(&child, name);
    CHECK(create_folder(&child));
    CHECK(!resolve || resolves_to(&file, &file));
    CHECK(save(&file, "old") && save(&file, "new") && holds(&file, "new"));
    CHECK(!resolve || resolves_to(&file, &file));
    CHECK(remove_file(&file) && remove_folder(&child));
}

static void check_names(const path *folder)
{
    char longest[256] = {0};
    memset(longest, 'n', sizeof(longest) - 1);
    /* Wine 8 cannot give the final path of a file if that is longer than MAX_PATH. */
    check_name(folder, longest, false);
    /* Letters of two, three and four bytes. */
    check_name(folder, "\xc3\xa9 \xe8\xa1\xa8 \xf0\x9f\x93\xa6", true);
}

#ifdef _WIN32
static void check_windows_refusals(const path *folder)
{
    path file = inside(folder, "held");
    CHECK(save(&file, "old"));
    HANDLE holder = CreateFileW(widen(&file), GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    CHECK(refused(save(&file, "new")));
    CHECK(CloseHandle(holder) && holds(&file, "old"));

    CHECK(SetFileAttributesW(widen(&file), FILE_ATTRIBUTE_READONLY));
    CHECK(refused(save(&file, "new")) && holds(&file, "old"));
    CHECK(SetFileAttributesW(widen(&file), FILE_ATTRIBUTE_NORMAL) && remove_file(&file));

    path not_utf8 = inside(folder, "\xff");
    check_unmappable(&not_utf8, "");
    CHECK(refused(save(&not_utf8, "lost")));
}
#endif

int main(int argument_count, char **arguments)
{
    path folder;
    CHECK(argument_count == 2 && pk_file_resolve(arguments[1], folder.text, &fault));
    CHECK(create_folder(&folder));
    check_pieces(&folder);
    check_empty_file(&folder);
    check_writing_through(&folder);
    check_replacing_while_mapped(&folder, false);
    check_replacing_while_mapped(&folder, true);
    check_sharing();
    check_missing_file(&folder);
    check_directory(&folder);
    check_resolving(&folder);
    check_names(&folder);
#ifdef _WIN32
    check_windows_refusals(&folder);
#endif
    /* This fails if a save left anything behind. */
    CHECK(remove_folder(&folder));
    return 0;
}
