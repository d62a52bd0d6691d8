<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use Packed\{DecodeException, HashIndex, Int32Array, Int64Array, Layout, Npy, Npz, StringArray};
use Packed\Tests\Support\AssertsFaults;
use TypeError;

/** Which members of an archive are opened. Python writes the archives, and NumPy is the judge. */
final class ArchiveMemberTest extends NpyTestCase
{
    use AssertsFaults;

    private const STORED = 0;
    private const DEFLATED = 8;
    private const BZIP2 = 12;

    /** Each member is a name, a Python list or bytes, and perhaps a method of compression. */
    private static function append(string $archive, array $members, int $method = self::STORED): string
    {
        $bytesOf = "(lambda value, out: value if isinstance(value, bytes) else np.save(out, value) or out.getvalue())";
        $writes = array_map(
            fn (array $member) => "z.writestr('$member[0]', $bytesOf($member[1], __import__('io').BytesIO()), "
                . ($member[2] ?? $method) . ')',
            $members,
        );
        NumPy::evaluate(['x' => '(lambda z: [' . implode(', ', $writes) . ', z.close()])'
            . "(__import__('zipfile').ZipFile(" . self::quotedPath($archive) . ", 'a'))"]);
        return self::path($archive);
    }

    private static function lists(array $arrays): array
    {
        return array_map(fn ($array) => $array->toArray(), $arrays);
    }

    public function testNamesAndTrailingBytesMeanWhatTheyDoToNumPy(): void
    {
        $members = [
            ['bare', '[1]'], ['twice.npy', '[{}]'], ['README', "b'About these arrays'"], ['folder/', "b''"],
            ['both.npy', '[2]'], ['both', '[3]'], ['twice.npy', '[4]'], ['7', '[5]'],
        ];
        $expected = ['bare' => [1], 'twice' => [4], 'both' => [3], 7 => [5]];
        foreach ([self::STORED, self::DEFLATED] as $method) {
            $path = self::append("names $method", $members, $method);
            foreach (['', "\r\n", str_repeat("\0", 10240)] as $tail) {
                file_put_contents($path, $tail, FILE_APPEND);
                self::assertSame($expected, self::lists(Npz::open($path)));
            }
            self::assertSame(['x' => $expected], NumPy::evaluate([
                'x' => '{name: value.tolist() for name, value in np.load(' . self::quotedPath("names $method")
                    . ').items() if not isinstance(value, bytes)}',
            ]));
        }
    }

    public function testOnlyTheNamedMembersNeedBeReadable(): void
    {
        $path = self::append('mixed', [
            ['objects.npy', '[{}]'], ['a.npy', '[1]'], ['squeezed.npy', '[9]', self::BZIP2], ['7.npy', '[2]'],
            ['notes', "b'No array'"],
        ]);
        self::assertSame(['a' => [1], 7 => [2]], self::lists(Npz::open($path, [7, 'a', 'a'])));
        self::assertSame([], Npz::open($path, []));
        self::assertThrows(DecodeException::class, fn () => Npz::open($path), '"objects"', 'pass their names');
        self::assertThrows(DecodeException::class, fn () => Npz::open($path, ['squeezed']), 'other than deflate');
        foreach (['b', 'notes', 'a.npy', ''] as $name) {
            self::assertThrows(DecodeException::class, fn () => Npz::open($path, ['a', $name]), 'no array of that');
        }
        self::assertThrows(TypeError::class, fn () => Npz::open($path, [null]), 'null given');
    }

    public function testAnArrayWithoutASuffixIsNotLostToDamage(): void
    {
        $path = self::append('magic', [['bare', '[1]']]);
        file_put_contents($path, str_replace('NUMPY', 'NUMPI', file_get_contents($path)));
        self::assertThrows(DecodeException::class, fn () => Npz::open($path), '"bare"', 'checksum');
    }

    public function testANamedIndexBringsItsKeys(): void
    {
        $keys = StringArray::from(['a', 'b']);
        Npz::save($path = self::path('table'), ['i' => HashIndex::build($keys), 'k' => $keys, 'n' => new Int32Array()]);
        $opened = Npz::open($path, ['i']);
        self::assertSame([['i'], 1], [array_keys($opened), $opened['i']->find('b')]);
        self::assertSame(['k' => ['a', 'b'], 'n' => []], self::lists(Npz::open($path, ['n', 'k'])));
    }

    public function testAnIndexOfReplacedKeysIsRefused(): void
    {
        $keys = Int64Array::from([1, 2]);
        foreach (['k.npy', 'k'] as $member) {
            Npz::save(self::path($member), ['i' => HashIndex::build($keys), 'k' => $keys]);
            $path = self::append($member, [[$member, "np.array([3, 4], '<i8')"]]);
            self::assertThrows(DecodeException::class, fn () => Npz::open($path), '"i"', 'keys were replaced');
            self::assertSame(['k' => [3, 4]], self::lists(Npz::open($path, ['k'])));
        }
    }

    public function testNumPyReadsArraysOfEmptyStrings(): void
    {
        $rows = Layout::parse('struct R { int a; char z[2][0]; cstring y[1][3][0]; int b; };')->newArray(2);
        $rows[1]->b = 7;
        Npz::save(self::path('archive'), ['rows' => $rows]);
        Npy::save(self::path('single'), $rows);
        self::assertSame(['archive' => [0, 7], 'single' => [0, 7]], NumPy::evaluate([
            'archive' => 'np.load(' . self::quotedPath('archive') . ")['rows']['b'].tolist()",
            'single' => 'np.load(' . self::quotedPath('single') . ")['b'].tolist()",
        ]));
        self::assertTrue($rows == Npz::open(self::path('archive'))['rows']);
    }
}
