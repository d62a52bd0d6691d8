<?php

declare(strict_types=1);

namespace Packed\Bench\LibraryAmqp;

use Packed\Bench\Accelerated;
use Packed\Bench\Debian;
use Packed\Bench\Integers;
use Packed\Bench\MissingPeer;
use Packed\Bench\Suite;
use PhpAmqpLib\Wire\AMQPBufferReader;
use PhpAmqpLib\Wire\AMQPTable;
use PhpAmqpLib\Wire\AMQPWriter;

function suite(): Suite
{
    return Accelerated::library(
        'php-amqplib encodes and decodes the headers of 256 messages',
        run(...),
        headers(...),
    );
}

/** @return list<array<string, mixed>> */
function headers(): array
{
    if (!extension_loaded('mbstring')) {
        throw new MissingPeer('needs the mbstring extension');
    }
    Debian::load('php-amqplib', 'autoload.php');
    return array_map(static fn (int $id): array => [
        'id' => $id,
        'route' => "orders.$id",
        'urgent' => $id % 2 === 0,
        'retry' => ['count' => $id % 5, 'delays' => [100, 1000, 10000]],
    ], Integers::values(256));
}

/**
 * @param list<array<string, mixed>> $headers
 * @return list<mixed>
 */
function run(array $headers): array
{
    $decoded = [];
    foreach ($headers as $fields) {
        $writer = new AMQPWriter();
        $writer->write_table(new AMQPTable($fields));
        $decoded[] = (new AMQPBufferReader($writer->getvalue()))->read_table_object()->getNativeData();
    }
    return $decoded;
}
