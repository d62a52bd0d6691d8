<?php

// Usage: bench/run --json | php bench/chart.php >docs/speed.svg

declare(strict_types=1);

require __DIR__ . '/autoload.php';

try {
    $report = json_decode((string) stream_get_contents(STDIN), true, flags: JSON_THROW_ON_ERROR);
    echo Packed\Bench\Chart::draw($report);
} catch (JsonException | RuntimeException $error) {
    fwrite(STDERR, "chart: {$error->getMessage()}\n");
    exit(1);
}
