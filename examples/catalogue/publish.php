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
 * The fields of the next row, or null at the end.
 *
 * @param resource $file
 * @return ?list<string>
 */
function nextRow($file, int $number): ?array
{
    $start = (int) ftell($file);
    $fields = fgetcsv($file, escape: '');
    if ($fields === false) {
        return null;
    }
    // fgetcsv() reads on from an open quote to any other, and would hide the rows in between.
    $text = implode(',', $fields);
    $length = (int) ftell($file) - $start;
    if (str_contains($text, "\n") && !hasSoundQuotes((string) stream_get_contents($file, $length, $start))) {
        throw new RuntimeException("row $number has a quote that is not closed");
    }
    if (preg_match('//u', $text) !== 1) {
        throw new RuntimeException("row $number is not in UTF-8: save the file as \"CSV UTF-8\"");
    }
    return array_map(static fn (?string $text) => trim((string) $text), $fields);
}

/** Only a quote at the start of a field opens anything: `5" nail` is plain text. */
function hasSoundQuotes(string $row): bool
{
    $field = '[ \t]*+(?:"(?:[^"]++|"")*+"\s*+|(?!")[^,]*+)';
    return preg_match("/^$field(?:,$field)*+$/D", $row) === 1;
}

/**
 * @param resource $file
 * @return Generator<int, array<string, string>> the fields by their column, under the number of the row
 */
function rows($file): Generator
{
    if (fread($file, strlen(BYTE_ORDER_MARK)) !== BYTE_ORDER_MARK) {
        rewind($file);
    }
    $header = array_map(strtolower(...), nextRow($file, 1) ?? []);
    foreach (COLUMNS as $column) {
        if (count(array_keys($header, $column, true)) !== 1) {
            throw new RuntimeException("the first row must name the column $column once, between commas");
        }
    }
    for ($number = 2; ($fields = nextRow($file, $number)) !== null; $number++) {
        if (implode($fields) === '') {
            continue;
        }
        if (count($fields) !== count($header)) {
            throw new RuntimeException("row $number has " . count($fields) . ' fields, not ' . count($header));
        }
        yield $number => array_combine($header, $fields);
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
