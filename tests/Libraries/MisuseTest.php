<?php

declare(strict_types=1);

namespace Packed\Tests\Libraries;

use Packed\{DeclarationException, Int16Array, Int8Array, Library, Uint8Array};
use Packed\Tests\Support\{AssertsFaults, Php};
use PHPUnit\Framework\TestCase;

final class MisuseTest extends TestCase
{
    use AssertsFaults;

    private static function libc(string $declarations): Library
    {
        return Library::open('libc.so.6', $declarations);
    }

    public function testOpenChecksItsArguments(): void
    {
        self::assertThrows(\ValueError::class, fn () => Library::open('', ''), 'must not be empty');
        self::assertThrows(DeclarationException::class, fn () => self::libc('#error not this one'), 'not this one');
    }

    public function testACallOfAPrototypeWithASyntaxFaultReportsIt(): void
    {
        foreach (['int abs(int' => 'end of the source', 'int abs(int x y);' => "found 'y'"] as $source => $fault) {
            self::assertThrows(DeclarationException::class, fn () => self::libc($source)->abs(-1), $fault);
            self::assertSame(1, self::libc("int abs(int); $source")->abs(-1));
        }
        self::assertSame(1, self::libc('int abs(int x y); int abs(int);')->abs(-1));
    }

    public function testAPointerToCharTakesOnlyArraysOfBytes(): void
    {
        $c = self::libc('size_t strlen(const char *);');
        self::assertSame([2, 1], [$c->strlen(Int8Array::from([-1, 1, 0])), $c->strlen(Uint8Array::from([255, 0]))]);
        self::assertThrows(\TypeError::class, fn () => $c->strlen(new Int16Array(1)), 'pointer to const char');
    }

    /** In a child, because a call site remembers only the first methods of a request. */
    public function testACallSiteThatMeetsAnotherLibraryNeverCallsTheWrongThing(): void
    {
        $result = Php::run(<<<'PHP'
            $declarations = [
                'size_t strspn(const char *text, const char *accepted);',
                'size_t strspn(const char *accepted, const char *text);',
                'int abs(int);',
            ];
            foreach ($declarations as $declaration) {
                try {
                    echo Packed\Library::open('libc.so.6', $declaration)->strspn(text: 'aab', accepted: 'a'), "\n";
                } catch (Error $fault) {
                    echo $fault->getMessage(), "\n";
                }
            }
            PHP);
        self::assertSame(<<<'TEXT'
            2
            1
            Call to undefined method Packed\Library::strspn()

            TEXT, $result->stdout);
    }

    public function testAClosureThatIsBoundToAnotherLibraryNeverCallsTheWrongThing(): void
    {
        $strspn = self::libc('size_t strspn(const char *text, const char *accepted);')->strspn(...);
        $crossed = $strspn->bindTo(self::libc('size_t strspn(const char *accepted, const char *text);'));
        $missing = $strspn->bindTo(self::libc('int abs(int);'));

        self::assertThrows(\Error::class, fn () => $crossed(text: 'aab', accepted: 'a'), 'differently');
        self::assertThrows(\Error::class, fn () => $missing('aab', 'a'), 'declares no function strspn');
    }

    public static function structsThatCannotBePassed(): iterable
    {
        yield ['', 'it is empty'];
        yield ['char bytes[4097];', 'larger than 4096 bytes'];
        yield ['int24_t sample;', 'the host has no such type'];
        yield ['uint48_t stamp;', 'uint48 cannot be passed by value, as the host has no such type'];
        yield ['char a; char b __attribute__((aligned(2))); int c;', "not the host's natural one"];
    }

    /** @dataProvider structsThatCannotBePassed */
    public function testAStructThatCannotBePassedByValue(string $members, string $cause): void
    {
        $c = self::libc("struct S { $members }; int abs(struct S);");
        self::assertThrows(\Error::class, fn () => $c->abs([]), 'Cannot call abs()', $cause);
    }
}
