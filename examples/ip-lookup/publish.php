<?php

// Builds a table of made-up ranges and puts it in place, also while it is being served.
// Range i starts at address 1024 + 1400 i, has 1000 addresses, and belongs to network
// i % 50000 + generation % 10000, so that every answer can be checked.

declare(strict_types=1);

namespace Packed\Examples\IpLookup;

use Packed\{BoundsException, Buffer, DecodeException, IoException, Schema};

require __DIR__ . '/Table.php';

const MOST_RANGES = 3_000_000;

function build(int $generation, int $count): Buffer
{
    $schema = Schema::parse(Table::DECLARATIONS);
    $header = $schema->layout('Header')->encode(['generation' => $generation, 'count' => $count]);
    $bytes = new Buffer(strlen($header) + $count * $schema->layout('Range')->size);
    $bytes->setBytes(0, $header);

    $ranges = (new Table($bytes))->ranges;
    [$first, $last, $network] = array_map($ranges->column(...), ['first', 'last', 'network']);
    for ($i = 0; $i < $count; $i++) {
        $first[$i] = 1024 + 1400 * $i;
        $network[$i] = $i % 50_000 + $generation % 10_000;
    }
    $last->copyFrom($first);
    $last->add(999);
    return $bytes;
}

$path = $argv[1] ?? '';
$limits = ['options' => ['min_range' => 1, 'max_range' => MOST_RANGES]];
$count = filter_var($argv[2] ?? MOST_RANGES, FILTER_VALIDATE_INT, $limits);
if ($path === '' || $path[0] === '-' || $count === false) {
    fwrite(STDERR, 'Usage: publish.php TABLE [RANGES], with 1 to ' . MOST_RANGES . " ranges\n");
    exit(2);
}
try {
    $generation = file_exists($path) ? (new Table(Buffer::map($path)))->generation + 1 : 1;
    build($generation, $count)->save($path);
    echo "Published generation $generation with $count ranges\n";
} catch (IoException | BoundsException | DecodeException $error) {
    fwrite(STDERR, "$path: {$error->getMessage()}\n");
    exit(1);
}
