<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use Error;
use Packed\{Buffer, DecodeException, HashIndex, Int32Array, Int64Array, IoException, Layout, Npz, StringArray};
use Packed\Tests\Support\{AssertsFaults, Dice, Layouts, Php, ScalarType};
use TypeError;
use ValueError;

/** Archives that we write and open again, and that NumPy reads or writes. */
final class ArchiveTest extends NpyTestCase
{
    use AssertsFaults;

    private const ODD = 'struct Odd { uint16_t id; cstring name[6]; unsigned low : 3, high : 9; int24_t mid;
        uint48_be far;
        union { float real; uint32_t bits; }; sstring code[3]; };';

    private static function table(): array
    {
        $skus = StringArray::view(Int64Array::from([1, 3, 3, 8]), "-ab\0\xffcde-");
        $odd = Layout::parse(self::ODD)->newArray(0);
        $odd[] = ['id' => 300, 'name' => 'bolt', 'high' => 500, 'mid' => -2, 'far' => 1 << 47, 'code' => 'x'];
        $odd[] = ['id' => 7, 'low' => 5, 'real' => 1.5];
        return [
            'bySku' => HashIndex::build($skus), 'sku' => $skus, 'odd' => $odd, 7 => new Int32Array(),
            'byId' => HashIndex::build($odd->column('id')), "caf\u{E9}/none" => new StringArray(),
            'byWord' => HashIndex::build(StringArray::from(['x', 'y', 'x'])),
        ];
    }

    public function testEverythingComesBackAsItWasSaved(): void
    {
        $dice = Dice::named(__METHOD__);
        $arrays = self::table() + [
            'shapes' => Layouts::shape()->viewArray(str_repeat(Layouts::shapeBytes(), 5))->window(0, null, 2),
            'large' => Layout::parse('struct L { char a[70000]; };')->viewArray($dice->bytes(210000))->window(0, 2, 2),
            'no fields for NumPy' => Layout::parse('struct B { struct { int a : 1; } in[2]; };')->newArray(2),
        ];
        foreach (ScalarType::allInBothOrders() as $name => [$type, $endian]) {
            $bytes = $dice->bytes(60000 * $type->width) & str_repeat("\xbf", 60000 * $type->width);
            $arrays[$name] = $type->arrayClass::view($bytes, endian: $endian);
            $arrays["strided $name"] = $arrays[$name]->window(1, null, 3);
        }
        Npz::save(self::path('all'), $arrays);
        Npz::save(self::path('again'), $opened = Npz::open(self::path('all')));

        self::assertSame(array_keys($arrays), array_keys($opened));
        foreach ($arrays as $name => $array) {
            self::assertTrue($array == $opened[$name], (string) $name);
        }
        self::assertSame(
            [2, null, 1],
            [$opened['bySku']->find("\0\xffcde"), $opened['byId']->find(8), $opened['byId']->find(7)],
        );
        self::assertCount(2, $opened['byWord']);
        self::assertSame(md5_file(self::path('all')), md5_file(self::path('again')));
        self::assertThrows(Error::class, fn () => $opened['odd'][0]->id = 1, 'read-only');
    }

    public function testNumPyReadsThePlainParts(): void
    {
        Npz::save(self::path('ours'), self::table() + ['mid' => \Packed\Int24Array::from([-5, 6])]);
        $file = 'np.load(' . self::quotedPath('ours') . ')';
        $archive = "__import__('zipfile').ZipFile(" . self::quotedPath('ours') . ')';
        $seen = NumPy::evaluate([
            'names' => "$file.files",
            'damaged' => "$archive.testzip()",
            'offsets' => "{$file}['sku.offsets'].tolist()",
            'bytes' => "{$file}['sku.bytes'].tobytes().hex()",
            'fields' => "{$file}['odd'].dtype.names",
            'ids' => "{$file}['odd']['id'].tolist() + {$file}['byId.keys'].tolist() + {$file}['mid'].tolist()",
        ]);
        self::assertSame([
            'names' => [
                'bySku.slots', 'sku.offsets', 'sku.bytes', 'odd', '7', 'byId.slots', 'byId.keys',
                "caf\u{E9}/none.offsets", "caf\u{E9}/none.bytes", 'byWord.slots', 'byWord.links',
                'byWord.keys.offsets', 'byWord.keys.bytes', 'mid', 'packed.json',
            ],
            'damaged' => null,
            'offsets' => [0, 2, 2, 7],
            'bytes' => bin2hex("ab\0\xffcde"),
            'fields' => ['id', 'name', 'mid', 'far', 'real', 'code'],
            'ids' => [300, 7, 300, 7, -5, 6],
        ], $seen);
        preg_match_all('/\x93NUMPY[^\n]*\n()/', file_get_contents(self::path('ours')), $data, PREG_OFFSET_CAPTURE);
        self::assertSame(array_fill(0, 14, 0), array_map(fn (array $start) => $start[1] % 64, $data[1]));
    }

    public function testOpensWhatNumPySaves(): void
    {
        $arrays = "sample('>i2'), grid=np.asfortranarray(np.arange(6).reshape(2, 3)), one=np.float32(1.5), "
            . "words=np.array(['\\u03c0i', '']), rows=sample('u1,<f8', (2,)), many=np.arange(300000) % 7";
        $save = fn (string $function, string $name)
            => "np.$function(open(" . self::quotedPath($name) . ", 'wb'), $arrays)";
        $expected = NumPy::evaluate([
            'stored' => $save('savez', 'stored'),
            'deflated' => $save('savez_compressed', 'deflated'),
            'empty' => 'np.savez(open(' . self::quotedPath('empty') . ", 'wb'))",
            // With this limit, Python writes every size and offset as those of a huge archive.
            'zip64' => "setattr(__import__('zipfile'), 'ZIP64_LIMIT', 9) or " . $save('savez', 'zip64'),
            'arr_0' => "plain(sample('>i2'))",
            'rows' => "plain(sample('u1,<f8', (2,)))",
        ]);
        foreach (['stored', 'deflated', 'zip64'] as $name) {
            $opened = Npz::open(self::path($name));
            self::assertSame(899997, $opened['many']->sum());
            self::assertSame(
                ['grid' => range(0, 5), 'one' => [1.5], 'words' => ["\u{3C0}i", ''], 'rows' => $expected['rows']],
                array_map(fn ($array) => $array->toArray(), array_slice($opened, 0, 4)),
            );
            self::assertSame($expected['arr_0'], $opened['arr_0']->toArray());
            self::assertThrows(Error::class, fn () => $opened['many'][0] = 1, 'read-only');
        }
        self::assertSame([], Npz::open(self::path('empty')));
    }

    public function testInflatingStaysWithinTheMemoryLimit(): void
    {
        $path = self::quotedPath('zeros');
        NumPy::evaluate(['x' => "np.savez_compressed(open($path, 'wb'), a=np.zeros(3000000))"]);
        $script = 'try { echo count(Packed\Npz::open(' . $path . ')["a"]); }
            catch (Packed\DecodeException $thrown) { echo $thrown->getMessage(); }';
        self::assertSame('3000000', Php::runCounted($script, ['memory_limit' => '32M'])->stdout);
        self::assertStringContainsString('memory_limit', Php::runCounted($script, ['memory_limit' => '16M'])->stdout);
        self::assertStringContainsString('zlib', Php::run($script, ['disable_functions' => 'inflate_add'])->stdout);
    }

    public function testSavingMakesNoCopy(): void
    {
        $result = Php::runCounted('
            $numbers = new Packed\Int24Array(2000000);
            $arrays = [$numbers, $numbers->window(0, null, 2), Packed\HashIndex::build($numbers)];
            memory_reset_peak_usage();
            $before = memory_get_usage();
            Packed\Npz::save(' . self::quotedPath('lean') . ', $arrays);
            echo memory_get_peak_usage() - $before < 100000 ? "lean" : "large";
        ');
        self::assertSame('lean', $result->stdout, $result->stderr);
    }

    public function testASaveThatFailsKeepsTheOldFile(): void
    {
        Npz::save($path = self::path('kept'), ['old' => Int32Array::from([1])]);
        $good = new Int32Array(1);
        $save = fn (array $arrays) => fn () => Npz::save($path, ['good' => $good] + $arrays);
        self::assertThrows(TypeError::class, $save(['a' => [1]]), '"a" is array');
        self::assertThrows(TypeError::class, $save(['a' => new Buffer(1)]), 'Buffer');
        foreach (['', '/etc', '../up', 'a/../../b', 'a\\b', "a\0", "\xff", str_repeat('n', 1001)] as $name) {
            self::assertThrows(ValueError::class, $save([$name => $good]), 'a name is');
        }
        self::assertThrows(ValueError::class, $save(['packed.json' => $good]), 'packed.json');
        self::assertThrows(ValueError::class, $save(['s' => new StringArray(), 's.bytes' => $good]), 's.bytes');
        foreach ([['good.npy' => $good], ['s.bytes.npy' => $good, 's' => new StringArray()]] as $confusable) {
            self::assertThrows(ValueError::class, $save($confusable), 'differs only by ".npy"');
        }
        self::assertThrows(DecodeException::class, $save([StringArray::view(Int32Array::from([1, 0]), 'a')]));

        file_put_contents(self::path('shrinking'), str_repeat('x', 1 << 20));
        $mapped = Int32Array::view(Buffer::map(self::path('shrinking')));
        file_put_contents(self::path('shrinking'), '');
        self::assertThrows(IoException::class, $save([$mapped]), 'cut short');
        self::assertSame([1], Npz::open($path)['old']->toArray());
    }
}
