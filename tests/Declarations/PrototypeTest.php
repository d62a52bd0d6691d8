<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Int32Array;
use Packed\Layout;
use Packed\Library;
use Packed\Tests\Libraries\CompiledLibrary;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

/** What a call learns from the declarations of its function. */
final class PrototypeTest extends TestCase
{
    use AssertsFaults;

    private static ?CompiledLibrary $compiled = null;

    public static function tearDownAfterClass(): void
    {
        self::$compiled = null;
    }

    public function testPointersToUnknownTypesStayApart(): void
    {
        $library = self::open('FILE *make(void); int is_set(FILE *file); int is_null(DIR *folder);');
        self::assertSame(1, $library->is_set($library->make()));
        self::assertThrows(\TypeError::class, fn () => $library->is_null($library->make()), 'DIR', 'FILE');
    }

    public function testATypedefWithAnUnknownPartCanBeRepeated(): void
    {
        $typedefs = 'typedef FILE *Files[2]; typedef int (*Close)(FILE *); typedef long double Wide;';
        self::assertSame(24, Layout::parse("$typedefs $typedefs struct S { Files files; Close close; };")->size);
        $longer = "$typedefs typedef FILE *Files[3];";
        self::assertThrows(DeclarationException::class, fn () => Layout::parse($longer), 'redefined');
    }

    public function testALaterDeclarationSuppliesTheParameters(): void
    {
        self::assertSame(6, self::open('int twice(); int twice(int n); int twice();')->twice(3));
    }

    public function testAPointerToAnArrayTakesItsElements(): void
    {
        self::assertSame(1, self::open('int is_set(int rows[][2]);')->is_set(new Int32Array(2)));
    }

    public static function uncallable(): iterable
    {
        yield ['First other(void); Second twice(void);', "Unknown type 'Second'"];
        yield ['int twice(int n) __attribute__((ms_abi));', 'ms_abi'];
        yield ['int twice(int n) __asm__("tw" "ice");', 'asm label'];
    }

    /** @dataProvider uncallable */
    public function testAFlawFailsTheCall(string $declarations, string $reason): void
    {
        $library = self::open($declarations);
        self::assertThrows(DeclarationException::class, fn () => $library->twice(3), $reason);
    }

    private static function open(string $declarations): Library
    {
        self::$compiled ??= new CompiledLibrary('
            void *make(void) { static int thing; return &thing; }
            int is_set(void *pointer) { return pointer != 0; }
            int is_null(void *pointer) { return pointer == 0; }
            int twice(int n) { return 2 * n; }
        ');
        return Library::open(self::$compiled->path, $declarations);
    }
}
