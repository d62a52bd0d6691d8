<?php

/**
 * Turns a CSV file with the columns sku, name, category, price and stock into one file that every worker can map.
 *
 * Usage: scripts/php examples/catalogue/publish.php CSV TABLE
 */

declare(strict_types=1);

namespace Packed\Examples\Catalogue;

use Packed\HashIndex;
use Packed\Layout;
use Packed\Npz;
use Packed\StringArray;
use RuntimeException;

use function Packed\Examples\{openInput, printable, run, usage};

require __DIR__ . '/../support.php';
require __DIR__ . '/CsvFile.php';

const COLUMNS = ['sku', 'name', 'category', 'price', 'stock'];
const PRODUCT = 'struct Product { uint32_t category; uint32_t cents; uint32_t stock; };';

/** A number with at most so many decimals, in units of the last. Three digits after a mark could be thousands. */
function scaled(string $text, int $decimals, string $marks, string $place): int
{
    $isNumber = preg_match("/^(\d{1,7})(?:[$marks](\d\d?))?$/D", $text, $parts) === 1;
    $fraction = rtrim($parts[2] ?? '', '0');
    if (!$isNumber || strlen($fraction) > $decimals) {
        $example = number_format(12.5, $decimals);
        throw new RuntimeException("$place is \"" . printable($text) . "\", not a number such as $example");
    }
    return (int) ($parts[1] . str_pad($fraction, $decimals, '0'));
}

/**
 * Whether the row is a spreadsheet's sum of the rows above it. Any other row must be a product.
 *
 * @param array<string, string> $row
 */
function isTotal(array $row, int $number): bool
{
    if ($row['sku'] !== '' && $row['name'] !== '') {
        return false;
    }
    if (preg_match('/^(grand |sub-?)?(totals?|sum):?$/iD', $row['sku'] . $row['name'] . $row['category']) === 1) {
        return true;
    }
    $missing = $row['sku'] === '' ? 'SKU' : 'name';
    throw new RuntimeException("row $number has no $missing: fill it in, or delete the row if it is no product");
}

function publish(string $source, string $target): void
{
    $products = Layout::parse(PRODUCT)->newArray(0);
    [$skus, $names, $categories] = [new StringArray(), new StringArray(), new StringArray()];
    $codes = [];
    $notes = '';
    $csv = new CsvFile(openInput($source), COLUMNS);
    // Spreadsheets save semicolons where the comma is the decimal mark.
    $marks = $csv->separator === ';' ? '.,' : '.';
    foreach ($csv->rows() as $number => $row) {
        if (isTotal($row, $number)) {
            $notes .= "Left out row $number, which is a total\n";
            continue;
        }
        if (!isset($codes[$row['category']])) {
            $codes[$row['category']] = count($categories);
            $categories[] = $row['category'];
        }
        $products[] = [
            'category' => $codes[$row['category']],
            'cents' => scaled($row['price'], 2, $marks, "the price in row $number"),
            'stock' => scaled($row['stock'], 0, $marks, "the stock in row $number"),
        ];
        $skus[] = $row['sku'];
        $names[] = $row['name'];
    }
    if (count($products) === 0) {
        throw new RuntimeException('it has no products');
    }
    $bySku = HashIndex::build($skus);
    foreach (count($bySku) < count($skus) ? $skus : [] as $position => $sku) {
        if ($bySku->find($sku) !== $position) {
            throw new RuntimeException('two products have the SKU "' . printable($sku) . '"');
        }
    }
    Npz::save($target, compact('products', 'skus', 'names', 'categories', 'bySku'));
    echo $notes, 'Published ', count($products), " products\n";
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
