<?php

/**
 * Prints the start, the length and the fingerprint of each chunk of a file. index.html prints the same in a browser.
 *
 * Usage: scripts/php examples/chunking/cut.php FILE
 */

declare(strict_types=1);

namespace Packed\Examples\Chunking;

require __DIR__ . '/chunker.php';

$path = $argv[1] ?? '';
$bytes = is_file($path) ? file_get_contents($path) : false;
if ($bytes === false) {
    fwrite(STDERR, $path === '' ? "Usage: cut.php FILE\n" : "Cannot read $path\n");
    exit(1);
}
$start = 0;
foreach (cuts($bytes) as $end) {
    printf("%d %d %016x\n", $start, $end - $start, fingerprint(substr($bytes, $start, $end - $start)));
    $start = $end;
}
