<?php

// Usage: scripts/php bench/summary.php

declare(strict_types=1);

require __DIR__ . '/autoload.php';

try {
    echo Packed\Bench\Summary::measure(__DIR__ . '/suites');
} catch (RuntimeException $error) {
    fwrite(STDERR, "summary: {$error->getMessage()}\n");
    exit(1);
}
