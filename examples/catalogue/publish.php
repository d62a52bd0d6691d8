<?php

/**
 * Turns a CSV file with the columns sku, name, category, price and stock into one file that every worker can map.
 *
 * Usage: scripts/php examples/catalogue/publish.php CSV TABLE
 */

declare(strict_types=1);

namespace Packed\Examples\Catalogue;

use Generator;
use Packed\HashIndex;
use Packed\Layout;
use Packed\Npz;
use Packed\StringArray;
use RuntimeException;

use function Packed\Examples\{openInput, printable, run, usage};

require __DIR__ . '/../support.php';

const COLUMNS = ['sku', 'name', 'category', 'price', 'stock'];
const PRODUCT = 'struct Product { uint32_t category; uint32_t cents; uint32_t stock; };';
const BYTE_ORDER_MARK = "\u{FEFF}";

/**
 * @param resource $file
 * @return Generator<int, array<string, string>> the fields by their column, under the number of the row
 */
function rows($file): Generator
{
    if (fread($file, strlen(BYTE_ORDER_MARK)) !== BYTE_ORDER_MARK) {
        rewind($file);
    }
    $names = fgetcsv($file, escape: '') ?: [];
    $header = array_map(static fn (?string $name) => strtolower(trim((string) $name)), $names);
    foreach (COLUMNS as $column) {
        if (count(array_keys($header, $column, true)) !== 1) {
            throw new RuntimeException("the first row must name the column $column once, between commas");
        }
    }
    for ($number = 2; ($fields = fgetcsv($file, escape: '')) !== false; $number++) {
        if (trim(implode($fields)) === '') {
            continue;
        }
        if (count($fields) !== count($header)) {
            throw new RuntimeException("row $number has " . count($fields) . ' fields, not ' . count($header));
        }
        yield $number => array_combine($header, array_map(static fn (?string $text) => trim((string) $text), $fields));
    }
}

/** A number with at most so many decimals, in units of the last. */
function scaled(string $text, int $decimals, string $place): int
{
    if (preg_match('/^(\d{1,7})(?:\.(\d+))?$/D', $text, $parts) !== 1 || strlen($parts[2] ?? '') > $decimals) {
        $example = number_format(12.5, $decimals);
        throw new RuntimeException("$place is \"" . printable($text) . "\", not a number such as $example");
    }
    return (int) ($parts[1] . str_pad($parts[2] ?? '', $decimals, '0'));
}

function publish(string $source, string $target): void
{
    $products = Layout::parse(PRODUCT)->newArray(0);
    [$skus, $names, $categories] = [new StringArray(), new StringArray(), new StringArray()];
    $codes = [];
    foreach (rows(openInput($source)) as $number => $row) {
        if (!isset($codes[$row['category']])) {
            $codes[$row['category']] = count($categories);
            $categories[] = $row['category'];
        }
        $products[] = [
            'category' => $codes[$row['category']],
            'cents' => scaled($row['price'], 2, "the price in row $number"),
            'stock' => scaled($row['stock'], 0, "the stock in row $number"),
        ];
        $skus[] = $row['sku'];
        $names[] = $row['name'];
    }
    $bySku = HashIndex::build($skus);
    foreach (count($bySku) < count($skus) ? $skus : [] as $position => $sku) {
        if ($bySku->find($sku) !== $position) {
            throw new RuntimeException('two products have the SKU "' . printable($sku) . '"');
        }
    }
    Npz::save($target, compact('products', 'skus', 'names', 'categories', 'bySku'));
    echo 'Published ', count($products), " products\n";
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (count($arguments) !== 2) {
        return usage('publish.php CSV TABLE');
    }
    return run($arguments[0], static fn () => publish($arguments[0], $arguments[1]));
}

exit(main(array_slice($argv ?? [], 1)));
