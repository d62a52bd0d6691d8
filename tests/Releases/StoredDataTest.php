<?php

declare(strict_types=1);

namespace Packed\Tests\Releases;

use Packed\Arrow;
use Packed\Layout;
use Packed\Npz;
use Packed\Struct;
use Packed\StructArray;
use PHPUnit\Framework\TestCase;

/**
 * The files in version-1, npz-1 and arrow-1 stand for what users have stored, so they are never written again.
 *
 * @group arm64
 */
final class StoredDataTest extends TestCase
{
    private const RECORD = [
        'id' => 0x01020304,
        'ends' => [['x' => -1, 'y' => 2], ['x' => 3, 'y' => -4]],
        'name' => 'path',
        'tag' => 'ab',
        'low' => 5,
        'high' => -3,
        'open' => true,
        'weight' => 0.25,
    ];

    private const SKUS = ['A-1', '', "b\0\xff", 'a longer key than one word', 'A-1'];

    public static function sequences(): iterable
    {
        yield ['Int8Array', [-128, 0, 127]];
        yield ['Uint8Array', [0, 1, 255]];
        yield ['Int16Array', [-32768, 1, 32767]];
        yield ['Uint16Array', [0, 1, 65535]];
        yield ['Int24Array', [-8388608, 1, 8388607]];
        yield ['Uint24Array', [0, 1, 16777215]];
        yield ['Int32Array', [-2147483648, 1, 2147483647]];
        yield ['Uint32Array', [0, 1, 4294967295]];
        yield ['Int64Array', [PHP_INT_MIN, 1, PHP_INT_MAX]];
        yield ['Uint64Array', [0, 1, PHP_INT_MAX]];
        yield ['Float16Array', [-1.5, 0.0, 65504.0]];
        yield ['Float32Array', [-1.5, 0.0, INF]];
        yield ['Float64Array', [-0.1, 0.0, PHP_FLOAT_MAX]];
        yield ['Buffer', [0, 97, 255]];
    }

    /** @dataProvider sequences */
    public function testASequenceOpens(string $class, array $values): void
    {
        $sequence = self::open($class);
        self::assertSame(["Packed\\$class", $values], [$sequence::class, iterator_to_array($sequence)]);
    }

    public function testAStructOpens(): void
    {
        $struct = self::open('Struct');
        self::assertInstanceOf(Struct::class, $struct);
        self::assertSame(self::RECORD, $struct->toArray());
    }

    public function testAStructArrayOpens(): void
    {
        $structs = self::open('StructArray');
        self::assertInstanceOf(StructArray::class, $structs);
        self::assertSame([self::RECORD, ['id' => 9] + self::RECORD], $structs->toArray());
    }

    public function testALayoutOpens(): void
    {
        $layout = self::open('Layout');
        self::assertInstanceOf(Layout::class, $layout);
        $bytes = pack('Nv4a6a2CCx2e', 0x01020304, -1, 2, 3, -4, 'path', 'ab', 5 | -3 << 3, 1, 0.25);
        self::assertSame(self::RECORD, $layout->decode($bytes));
    }

    public function testAStructWithAFlexibleMemberOpens(): void
    {
        self::assertSame(['length' => 2, 'items' => [7, 8]], self::open('FlexibleStruct')->toArray());
    }

    public function testAStructWithQuotedNamesOpens(): void
    {
        $expected = ['user id' => 1, 'π' => 2, 0 => 3, "\"a\\b\"\n" => 4, 'plain' => 5];
        self::assertSame($expected, self::open('QuotedNames')->toArray());
    }

    public function testAStringArrayAndAnIndexOpen(): void
    {
        self::assertSame(self::SKUS, self::open('StringArray')->toArray());
        self::assertSame([0, 1, 2, 3, 0], array_map(self::open('HashIndex')->find(...), self::SKUS));
    }

    public function testAnArchiveOpens(): void
    {
        $table = Npz::open(__DIR__ . '/npz-1/table.npz');
        self::assertSame(['rows', 'sku', 'bySku', 'byId', 'levels', 'weights'], array_keys($table));
        self::assertSame([
            ['id' => 300, 'name' => 'bolt', 'low' => 5, 'high' => -3],
            ['id' => 7, 'name' => 'nut', 'low' => 0, 'high' => 1],
        ], $table['rows']->toArray());
        self::assertSame(self::SKUS, $table['sku']->toArray());
        self::assertSame([0, 1, 2, 3, 0, null], array_map($table['bySku']->find(...), [...self::SKUS, 'A-2']));
        self::assertSame([0, 1, null], array_map($table['byId']->find(...), [300, 7, 8]));
        self::assertSame([[-8388608, 1], [0.5]], [$table['levels']->toArray(), $table['weights']->toArray()]);
    }

    public function testAnIndexWithoutLinksGivesEveryPosition(): void
    {
        $index = Npz::open(__DIR__ . '/npz-1/table.npz')['bySku'];
        self::assertSame([[0, 4], [1], []], array_map(fn ($key) => [...$index->findAll($key)], ['A-1', '', 'A-2']));
    }

    public function testAnIndexWithLinksAndNullsOpens(): void
    {
        foreach ([Npz::open(__DIR__ . '/npz-1/links.npz')['index'], self::open('IndexWithNulls')] as $index) {
            self::assertSame([2, [1, 3, 4], [2]], [count($index), [...$index->findAll(0)], [...$index->findAll(7)]]);
        }
    }

    public function testAnArrowFileAndAColumnOpen(): void
    {
        $describe = static fn ($column) => [$column->type, ...$column];
        $kind = ['dictionary<values=string, indices=int8, ordered=0>', 'a', null, 'a'];
        self::assertSame([
            'id' => ['int32', -1, null, 7],
            'name' => ['string_view', 'more than twelve bytes', '', null],
            'kind' => $kind,
            'at' => ['timestamp[us, tz=UTC]', 0, null, 1],
            'price' => ['decimal128(10, 2)', '-0.05', null, '1.00'],
            'sold' => ['bool', true, false, null],
        ], array_map($describe, Arrow::open(__DIR__ . '/arrow-1/table.arrow')));
        self::assertSame($kind, $describe(self::open('Column')));
    }

    public function testAnIntMapOpens(): void
    {
        $map = self::open('IntMap');
        self::assertSame([3, 1, -2, PHP_INT_MAX], [count($map), $map[PHP_INT_MIN], $map[0], $map[9]]);
    }

    private static function open(string $name): object
    {
        return unserialize(file_get_contents(__DIR__ . "/version-1/$name.bin"));
    }
}
