<?php

declare(strict_types=1);

namespace Packed\Tests\Libraries;

use Packed\Library;
use PHPUnit\Framework\TestCase;

/** Declarations must mean what they meant to the compiler of the library, whichever host this is. */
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

    public function testTheHostIsNoAssumptionToWarnOf(): void
    {
        $library = Library::open('libz.so.1', "#ifdef _MSC_VER\n#pragma pack(1)\n#endif\nstruct S { char a; int b; };");
        self::assertSame([], Library::schemaOf($library)->warnings());
    }
}
