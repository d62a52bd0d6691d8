<?php

declare(strict_types=1);

namespace Packed\Bench;

use Generator;
use Packed\HashIndex;
use Packed\Layout;
use Packed\StringArray;
use Packed\StructArray;

/** A seeded catalogue of products, in no order. */
final class Products
{
    public const SKU_LENGTH = 12;

    private const WORDS = ['oak', 'steel', 'garden', 'lamp', 'folding', 'table', 'blue', 'professional', 'set'];

    /** The tests of the harness ask for fewer. */
    public static function count(): int
    {
        return (int) getenv('PACKED_BENCH_PRODUCTS') ?: 2_000_000;
    }

    /** The factor has no divisor in common with the modulus, so each product has its own. */
    public static function sku(int $position): string
    {
        // Not sprintf(), whose results take 320 bytes each.
        return 'SKU-' . str_pad((string) ($position * 48_271_993 % 100_000_000), 8, '0', STR_PAD_LEFT);
    }

    /** Also different for each product, and of 16 to 34 bytes. */
    public static function name(int $position): string
    {
        $hash = crc32("name $position");
        return self::WORDS[$hash % 9] . ' ' . self::WORDS[($hash >> 8) % 9] . ' ' . substr(self::sku($position), 4);
    }

    /** @return array{category: int, price: float, stock: int} */
    public static function row(int $position): array
    {
        $hash = crc32("row $position");
        return ['category' => $hash % 200, 'price' => ($hash >> 8) % 100_000 / 100.0, 'stock' => $hash >> 23];
    }

    /**
     * @template T
     * @param callable(int): T $value
     * @return Generator<int, T>
     */
    public static function each(callable $value): Generator
    {
        for ($position = 0, $count = self::count(); $position < $count; $position++) {
            yield $value($position);
        }
    }

    public static function records(): StructArray
    {
        $records = Layout::parse('struct Product { uint16_t category; uint32_t stock; double price; };')->newArray(0);
        foreach (self::each(self::row(...)) as $row) {
            $records[] = $row;
        }
        return $records;
    }

    /** @return array{products: StructArray, sku: StringArray, name: StringArray, bySku: HashIndex} */
    public static function table(): array
    {
        $skus = StringArray::from(self::each(self::sku(...)));
        return [
            'products' => self::records(),
            'sku' => $skus,
            'name' => StringArray::from(self::each(self::name(...))),
            'bySku' => HashIndex::build($skus),
        ];
    }
}
