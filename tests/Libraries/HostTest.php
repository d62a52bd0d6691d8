<?php

declare(strict_types=1);

namespace Packed\Tests\Libraries;

use Packed\Library;
use PHPUnit\Framework\TestCase;

/**
 * Declarations must mean what they meant to the compiler of the library, whichever host this is.
 *
 * @group arm64
 */
final class HostTest extends TestCase
{
    public function testTypesAndMacrosAreTheHosts(): void
    {
        $compiled = new CompiledLibrary(file_get_contents(__DIR__ . '/host.c'));
        $library = Library::open($compiled->path, $compiled->source);
        $schema = Library::schemaOf($library);

        self::assertSame($library->size_of_event(), $schema->layout('event')->size);
        self::assertSame($library->size_of_varying(), $schema->layout('varying')->size);
        self::assertSame($library->traits(), $schema->constant('TRAITS'));

        $events = $schema->layout('event')->newArray(2);
        $library->number_events($events, 2);
        self::assertSame([1, 2], $events->column('data')->toArray());
    }

    /** The kernel packs this record on x86-64 only, so with the wrong layout the second event is misread. */
    public function testEpollEventIsLaidOutAsTheKernelFillsIt(): void
    {
        $libc = Library::open('libc.so.6', <<<'C'
            #ifdef __x86_64__
            #define EPOLL_PACKED __attribute__((packed))
            #else
            #define EPOLL_PACKED
            #endif
            typedef union { void *ptr; int fd; uint32_t u32; uint64_t u64; } epoll_data_t;
            struct epoll_event { uint32_t events; epoll_data_t data; } EPOLL_PACKED;
            int epoll_create1(int flags);
            int epoll_ctl(int epoll, int operation, int file, struct epoll_event *event);
            int epoll_wait(int epoll, struct epoll_event *events, int count, int timeout);
            int eventfd(unsigned value, int flags);
            int close(int file);
            C);
        $layout = Library::schemaOf($libc)->layout('epoll_event');
        [$add, $readable] = [1, 1];
        $tags = [0x0102030405060708, 0x1112131415161718];

        $files = [$epoll = $libc->epoll_create1(0)];
        $wanted = $layout->newArray(1);
        foreach ($tags as $tag) {
            $files[] = $file = $libc->eventfd(1, 0);
            $wanted[0]->events = $readable;
            $wanted[0]->data->u64 = $tag;
            self::assertSame(0, $libc->epoll_ctl($epoll, $add, $file, $wanted));
        }
        $events = $layout->newArray(2);
        $count = $libc->epoll_wait($epoll, $events, 2, 0);
        array_map($libc->close(...), $files);

        self::assertSame(php_uname('m') === 'x86_64' ? 12 : 16, $layout->size);
        self::assertSame([2, [$readable, $readable]], [$count, $events->column('events')->toArray()]);
        self::assertEqualsCanonicalizing($tags, [$events[0]->data->u64, $events[1]->data->u64]);
    }

    public function testTheHostIsNoAssumptionToWarnOf(): void
    {
        $library = Library::open('libz.so.1', "#ifdef _MSC_VER\n#pragma pack(1)\n#endif\nstruct S { char a; int b; };");
        self::assertSame([], Library::schemaOf($library)->warnings());
    }
}
