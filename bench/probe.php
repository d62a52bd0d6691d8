<?php

// Stands in for the index.php of examples/ip-lookup, to measure inside a php-fpm worker.

declare(strict_types=1);

use Packed\Buffer;
use Packed\Examples\IpLookup\Table;

require __DIR__ . '/../examples/ip-lookup/Table.php';

$path = (string) getenv('IP_TABLE');
$address = (int) $_GET['address'];
$start = hrtime(true);
$result = match ($_GET['job']) {
    'lookup' => (new Table(Buffer::map($path)))->find($address)?->network,
    'read' => strlen((string) file_get_contents($path)),
    default => (new Table(Buffer::map($path)))->ranges->column('first')->sum(),
};
$body = (string) json_encode(['nanoseconds' => hrtime(true) - $start, 'result' => $result, 'pid' => getmypid()]);
header('Content-Length: ' . strlen($body));
echo $body;
