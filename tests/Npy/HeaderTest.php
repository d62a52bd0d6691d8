<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use Packed\{DecodeException, Npy};
use Packed\Tests\Support\AssertsFaults;

/** Headers that today's NumPy does not write: damaged ones, and those of other writers. */
final class HeaderTest extends NpyTestCase
{
    use AssertsFaults;

    private static function file(string $header, string $data = "\1\0\2\0"): string
    {
        return "\x93NUMPY\2\0" . pack('V', strlen($header)) . $header . $data;
    }

    private static function header(string $descr = "'<i2'", string $shape = '(2,)', string $order = 'False'): string
    {
        return "{'descr': $descr, 'fortran_order': $order, 'shape': $shape}\n";
    }

    private static function open(string $bytes): Npy
    {
        $path = self::path($bytes);
        file_put_contents($path, $bytes);
        return Npy::open($path);
    }

    public static function spellings(): array
    {
        return [
            'Python 2' => [self::header("u'<i2'", '(2L,)')],
            'one dimension in Fortran order' => [self::header(order: 'True')],
            'other quotes and order, unaligned' => ['{"shape":(2,),"fortran_order":False,"descr":"<i2"}'],
            'the longest' => [str_pad(self::header(), 1 << 20)],
        ];
    }

    /** @dataProvider spellings */
    public function testAccepts(string $header): void
    {
        $file = self::open(self::file($header));
        self::assertSame([[2], [1, 2]], [$file->shape, $file->data->toArray()]);
    }

    /** NumPy 1 reads both as one plain number. */
    public function testFollowsNumPy2WhereVersionsDiffer(): void
    {
        $first = fn (string $descr) => self::open(self::file(self::header($descr)))->data[0]->toArray();
        self::assertSame(['a' => [1]], $first("[('a', 'i2', 1)]"));
        self::assertSame(['f0' => 1], $first("'i2,'"));
    }

    public static function damage(): iterable
    {
        $good = self::header();
        yield 'empty' => ['', 'does not start as'];
        yield 'text' => ['neither magic nor version', 'does not start as'];
        yield 'version 4' => [substr_replace(self::file($good), "\4", 6, 1), 'version'];
        yield 'cut header' => [substr(self::file($good), 0, 30), 'ends within its header'];
        yield 'short data' => [self::file($good, 'abc'), '2 elements of 2 bytes, but 3 bytes'];
        yield 'long data' => [self::file($good, 'abcde'), '2 elements of 2 bytes, but 5 bytes'];

        $headers = [
            'long header' => [str_pad($good, (1 << 20) + 1), '1 MiB'],
            'missing key' => ["{'descr': '<i2', 'shape': (2,)}", 'not a dictionary'],
            'repeated key' => [self::header(shape: "(2,), 'shape': (2,)"), 'not a dictionary'],
            'unknown key' => [self::header(shape: "(2,), 'other': (2,)"), 'not a dictionary'],
            'text after it' => ["$good x", 'not a dictionary'],
            'negative length' => [self::header(shape: '(-2,)'), 'shape'],
            'length that wraps to 2' => [self::header(shape: '(18446744073709551618,)'), 'shape'],
            'product that wraps' => [self::header(shape: '(4294967296, 4294967296)'), 'shape is too large'],
            '65 dimensions' => [self::header(shape: '(2' . str_repeat(', 1', 64) . ')'), 'shape'],
            'long double' => [self::header("'<f16'"), 'floats other than'],
            '24 bits' => [self::header("'<i3'"), 'unknown type'],
            'no type' => [self::header("'<'"), 'unknown type'],
            'letter with a size' => [self::header("'h2'"), "unknown type ('h2')"],
            'size that wraps to 2' => [self::header("'i18446744073709551618'"), 'unknown type'],
            'short date' => [self::header("'M4[s]'"), 'unknown type'],
            'C long' => [self::header("'<l'"), "give one, as in i4 or i8 ('l')"],
            'Python int' => [self::header("[('a', 'int')]"), 'depends on the machine'],
            'two byte orders' => [self::header("'<2>i2,i2'"), 'two byte orders'],
            'types without a comma' => [self::header("'u1 u1'"), 'malformed'],
            'empty strings' => [self::header("'S0'"), 'take no bytes'],
            'empty Unicode strings' => [self::header("'<U0'"), 'take no bytes'],
            'huge Unicode strings' => [self::header("'<U281474976710656'"), 'larger than'],
            'subarray like a Unicode string' => [self::header("('<u4', (1,))", '(1,)'), 'subarrays'],
            'Unicode field with a separate size' => [self::header("[('a', 'U', 1)]", '(1,)'), 'Unicode'],
            'empty name' => [self::header("[('', '<i2')]"), 'empty name'],
            'cut escape' => [self::header("[('\\x4', '<i2')]"), 'escape'],
            'named character' => [self::header("[('\\N{DASH}', '<i2')]"), 'escape'],
            'escape beyond Unicode' => [self::header("[('\\U00110000', '<i2')]"), 'escape'],
            'repeated field behind an escape' => [self::header("[('a', 'u1'), ('\\x61', 'u1')]"), 'Duplicate'],
            'title without a name' => [self::header("[(('t'), '<i2')]"), 'malformed'],
            'field without a type' => [self::header("[('a')]"), 'malformed'],
            'field with a bad shape' => [self::header("[('a', '<i2', 'x')]"), 'malformed'],
            'fields without a comma' => [self::header("[('a', '|u1') ('b', '|u1')]"), 'malformed'],
            'repeated field' => [self::header("[('a', '|u1'), ('a', '|u1')]"), "Duplicate member 'a'"],
            'huge subarray' => [self::header("[('a', '<i2', (4294967296, 4294967296))]"), 'larger than'],
            'deep fields' => [self::header(str_repeat("[('a', ", 9999) . "'<i2'" . str_repeat(')]', 9999)), 'deep'],
            'deep subarrays' => [self::header("[('a', " . str_repeat('(', 999) . str_repeat(')', 1000) . ']'), 'deep'],
        ];
        foreach ($headers as $name => [$header, $cause]) {
            yield $name => [self::file($header), $cause];
        }
    }

    /** @dataProvider damage */
    public function testRefusesByName(string $bytes, string $cause): void
    {
        self::assertThrows(DecodeException::class, fn () => self::open($bytes), $cause);
    }

    public function testRefusesEveryPrefixOfAHeader(): void
    {
        $header = rtrim(self::header("[(('t', 'a'), [('b', '|u1', (2,))])]"));
        self::assertCount(2, self::open(self::file($header))->data);
        for ($length = 0; $length < strlen($header); $length++) {
            self::assertThrows(DecodeException::class, fn () => self::open(self::file(substr($header, 0, $length))));
        }
    }
}
