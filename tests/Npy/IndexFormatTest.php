<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use Packed\{HashIndex, Int64Array, Npz, StringArray};

/** Python makes an index from the manual's description. */
final class IndexFormatTest extends NpyTestCase
{
    public static function keys(): iterable
    {
        $text = 'The quick brown fox jumps over the lazy dog';
        yield 'strings' => [StringArray::from(array_map(fn (int $length) => substr($text, 0, $length), range(0, 40)))];
        yield 'integers' => [Int64Array::from([PHP_INT_MIN, PHP_INT_MAX, ...range(-20, 20)])];
    }

    /** @dataProvider keys */
    public function testAnIndexFromPythonFindsEveryKey(StringArray|Int64Array $keys): void
    {
        $seed = (1 << 60) - 12345678987654321;
        $peer = "__import__('subprocess').check_output([sys.executable, "
            . json_encode(__DIR__ . '/index_peer.py', JSON_UNESCAPED_SLASHES)
            . ', ' . json_encode(json_encode($keys)) . ", '$seed'])";
        $count = count($keys);
        Npz::save(self::path('keys'), ['keys' => $keys]);
        $old = 'np.load(' . self::quotedPath('keys') . ')';
        $entry = json_encode([
            'name' => 'index', 'kind' => 'index', 'keys' => 'keys', 'count' => $count, 'distinct' => $count,
            'seed' => $seed,
        ]);
        $path = self::quotedPath('index');
        NumPy::evaluate([
            'arrays' => "np.savez(open($path, 'wb'), **{name: array for name, array in $old.items() "
                . "if name != 'packed.json'}, **{'index.slots': np.array(json.loads($peer), '<u4')})",
            'manifest' => "__import__('zipfile').ZipFile($path, 'a').writestr('packed.json', "
                . "json.dumps({'version': 1, 'arrays': [$entry] + json.loads({$old}['packed.json'])['arrays']}))",
        ]);
        $index = Npz::open(self::path('index'))['index'];
        self::assertSame(range(0, $count - 1), array_map($index->find(...), $keys->toArray()));
    }

    public function testEachIndexHasASeedOfItsOwn(): void
    {
        $keys = Int64Array::from(range(0, 99));
        Npz::save(self::path('seeds'), [$keys, HashIndex::build($keys), HashIndex::build($keys)]);
        preg_match_all('/"seed":(\d+)/', file_get_contents(self::path('seeds')), $seeds);
        self::assertCount(2, array_unique($seeds[1]));
    }
}
