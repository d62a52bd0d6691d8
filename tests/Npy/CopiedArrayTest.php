<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use Error;
use Packed\{DecodeException, Npy, StringArray};
use Packed\Tests\Support\AssertsFaults;

/** Files in Fortran order, of strings, or with names that need escapes. */
final class CopiedArrayTest extends NpyTestCase
{
    use AssertsFaults;

    public function testFortranOrderOpensInRowMajorOrder(): void
    {
        $cases = [];
        foreach (['(2, 3)', '(3, 1, 4, 2)', '(5, 1)', '(2, 0, 3)'] as $shape) {
            foreach (["'>i4'", "'u1,<f8'"] as $type) {
                $cases["$type $shape"] = 'save(' . self::quotedPath("$type $shape")
                    . ", sample($type, $shape).copy('F'))";
            }
        }
        foreach (NumPy::evaluate($cases) as $name => $expected) {
            $file = Npy::open(self::path($name));
            self::assertSame([$expected['shape'], $expected['values']], [$file->shape, $file->data->toArray()], $name);
        }
        $path = self::path("'>i4' (2, 3)");
        self::assertThrows(Error::class, fn () => Npy::open($path)->data[0] = 1, 'read-only');
        self::assertThrows(DecodeException::class, fn () => Npy::open($path, true), 'Fortran order', 'writable');
    }

    public function testStringsOpenWithoutTheirPadding(): void
    {
        $words = "[['a\\0b ', ''], ['\\xe9\\u20ac', '\\U0001f600']]";
        NumPy::evaluate(array_map(fn (array $case) => 'store(' . self::quotedPath($case[0]) . ", $case[1])", [
            'S' => ['S', "np.array([b'a\\0b ', b'', b'\\xff'])"],
            'U' => ['U', "np.array($words)"],
            'big' => ['big', "np.array($words, '>U9', order='F')"],
            'surrogate' => ['surrogate', "np.array(['a', '\\ud800'])"],
        ]));
        self::assertEquals(StringArray::from(["a\0b ", '', "\xff"]), Npy::open(self::path('S'))->data);
        foreach (['U', 'big'] as $name) {
            $file = Npy::open(self::path($name));
            self::assertSame(
                [[2, 2], ["a\0b ", '', "\u{E9}\u{20AC}", "\u{1F600}"]],
                [$file->shape, $file->data->toArray()],
            );
        }
        self::assertThrows(DecodeException::class, fn () => Npy::open(self::path('surrogate')), 'string 1', 'Unicode');
        self::assertThrows(DecodeException::class, fn () => Npy::open(self::path('S'), true), 'strings', 'writable');
    }

    public function testFieldNamesSurviveBothWays(): void
    {
        $names = [
            'latin' => ['user id', "caf\u{E9}", "it's \\ \"x\"\n"],
            'other' => ["\u{3C0}", "\u{1F600}", "'), ('"],
        ];
        $literal = fn (array $list) => json_encode($list, JSON_UNESCAPED_UNICODE);
        $store = fn (string $case) => 'store(' . self::quotedPath($case)
            . ", np.zeros(1, [(name, 'u1') for name in {$literal($names[$case])}]))";
        NumPy::evaluate(['latin' => $store('latin'), 'other' => $store('other')]);
        foreach ($names as $case => $list) {
            $rows = Npy::open(self::path($case))->data;
            self::assertSame($list, array_keys($rows[0]->toArray()));
            Npy::save(self::path('ours'), $rows);
            self::assertSame(
                ['x' => $list],
                NumPy::evaluate(['x' => 'np.load(' . self::quotedPath('ours') . ').dtype.names']),
            );
        }
    }
}
