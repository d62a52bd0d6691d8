<?php

// One request of driver.c, which sets $thread and $request.

declare(strict_types=1);

use Packed\Tests\Threads\Workload;

require __DIR__ . '/Workload.php';

$workload = new Workload(getenv('PACKED_THREADS_DIR'), $thread, $request);
$workload->parseSchemas();
$workload->unpackFormats();
$workload->mapFiles();
$workload->reloadCommonTable();
$workload->readTruncatedMapping();

return true;
