<?php

/**
 * Looks up SKUs in a table from publish.php. Without any, it sums up each category's products that are in stock.
 *
 * Usage: scripts/php examples/catalogue/query.php TABLE [SKU...]
 */

declare(strict_types=1);

namespace Packed\Examples\Catalogue;

use Packed\Compile;
use Packed\HashIndex;
use Packed\Npz;
use Packed\StringArray;
use Packed\StructArray;
use RuntimeException;

use function Packed\Examples\{run, usage};

require __DIR__ . '/../support.php';

#[Compile]
final class Catalogue
{
    public function __construct(
        private readonly StructArray $products,
        private readonly StringArray $names,
        private readonly StringArray $categories,
        private readonly HashIndex $bySku,
    ) {
    }

    public static function open(string $path): self
    {
        $table = Npz::open($path) + array_fill_keys(['products', 'names', 'categories', 'bySku'], null);
        ['products' => $products, 'names' => $names, 'categories' => $categories, 'bySku' => $bySku] = $table;
        return $products instanceof StructArray && $names instanceof StringArray
            && $categories instanceof StringArray && $bySku instanceof HashIndex
            ? new self($products, $names, $categories, $bySku)
            : throw new RuntimeException('it is not a catalogue');
    }

    /** @return ?array<string, int|string> */
    public function find(string $sku): ?array
    {
        $position = $this->bySku->find($sku);
        if ($position === null) {
            return null;
        }
        $product = $this->products[$position];
        return [
            'name' => $this->names[$position],
            'category' => $this->categories[$product->category],
            'cents' => $product->cents,
            'stock' => $product->stock,
        ];
    }

    /** @return array<int|float> the worth of the stock in cents, by the name of the category */
    public function worthByCategory(): array
    {
        $worth = [];
        foreach ($this->products as $product) {
            if ($product->stock > 0) {
                $category = $this->categories[$product->category];
                $worth[$category] = ($worth[$category] ?? 0) + $product->stock * $product->cents;
            }
        }
        return $worth;
    }
}

/** @param list<string> $skus */
function query(string $path, array $skus): void
{
    $catalogue = Catalogue::open($path);
    $answer = $skus === []
        ? $catalogue->worthByCategory()
        : array_combine($skus, array_map($catalogue->find(...), $skus));
    echo json_encode($answer, JSON_PRETTY_PRINT | JSON_FORCE_OBJECT | JSON_INVALID_UTF8_SUBSTITUTE), "\n";
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if ($arguments === []) {
        return usage('query.php TABLE [SKU...]');
    }
    return run($arguments[0], static fn () => query($arguments[0], array_slice($arguments, 1)));
}

exit(main(array_slice($argv ?? [], 1)));
