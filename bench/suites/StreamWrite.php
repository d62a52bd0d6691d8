<?php

declare(strict_types=1);

namespace Packed\Bench\StreamWrite;

use Packed\Bench\Goal;
use Packed\Bench\Integers;
use Packed\Bench\Loop;
use Packed\Bench\Suite;
use Packed\Writer;
use pmmp\encoding\ByteBufferWriter;
use pmmp\encoding\LE;

use function pack;

const COUNT = 1024;

function suite(): Suite
{
    $values = static fn () => Integers::values(COUNT);
    return new Suite('Writing 1,024 uint32 to a new string, one at a time', COUNT, [
        new Loop('stock pack', stock(...), $values, ini: Loop::STOCK),
        new Loop('ext-encoding', encoding(...), $values, needs: 'encoding'),
        new Loop('packed', packed(...), $values),
    ], [
        Goal::speedup(4, over: 'stock pack'),
        Goal::speedup(1.4, over: 'ext-encoding'),
    ], checksum: static fn (string $bytes) => md5($bytes));
}

/** @param list<int> $values */
function stock(array $values): string
{
    $bytes = '';
    foreach ($values as $value) {
        $bytes .= pack('V', $value);
    }
    return $bytes;
}

/** @param list<int> $values */
function encoding(array $values): string
{
    $writer = new ByteBufferWriter();
    foreach ($values as $value) {
        LE::writeUnsignedInt($writer, $value);
    }
    return $writer->getData();
}

/** @param list<int> $values */
function packed(array $values): string
{
    $writer = new Writer();
    foreach ($values as $value) {
        $writer->uint32($value);
    }
    return $writer->toBytes();
}
