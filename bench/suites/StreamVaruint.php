<?php

declare(strict_types=1);

namespace Packed\Bench\StreamVaruint;

use Packed\Bench\Goal;
use Packed\Bench\Integers;
use Packed\Bench\Loop;
use Packed\Bench\Suite;
use Packed\Reader;
use pmmp\encoding\ByteBufferReader;
use pmmp\encoding\VarInt;

use function ord;

const COUNT = 1024;

function suite(): Suite
{
    return new Suite('Reading 1,024 varints of 1 to 5 bytes', COUNT, [
        new Loop('PHP loop', stock(...), varints(...), ini: Loop::STOCK),
        new Loop('ext-encoding', encoding(...), varints(...), needs: 'encoding'),
        new Loop('packed', packed(...), varints(...)),
    ], [
        Goal::speedup(5, over: 'PHP loop'),
        Goal::speedup(1.4, over: 'ext-encoding'),
    ]);
}

/** Each length is about as common as the others, and they come in no order. */
function varints(): string
{
    $bytes = '';
    foreach (Integers::values(COUNT) as $value) {
        for ($value >>= 7 * ($value % 5); $value > 0x7f; $value >>= 7) {
            $bytes .= chr($value & 0x7f | 0x80);
        }
        $bytes .= chr($value & 0x7f);
    }
    return $bytes;
}

/** Inlined, with a short path for one byte, and without the others' checks for cut or overlong input. */
function stock(string $bytes): int
{
    $sum = 0;
    for ($i = 0, $offset = 0; $i < COUNT; $i++) {
        $value = ord($bytes[$offset++]);
        if ($value > 0x7f) {
            $value &= 0x7f;
            $shift = 7;
            do {
                $byte = ord($bytes[$offset++]);
                $value |= ($byte & 0x7f) << $shift;
                $shift += 7;
            } while ($byte > 0x7f);
        }
        $sum += $value;
    }
    return $sum;
}

function encoding(string $bytes): int
{
    $reader = new ByteBufferReader($bytes);
    $sum = 0;
    for ($i = 0; $i < COUNT; $i++) {
        $sum += VarInt::readUnsignedLong($reader);
    }
    return $sum;
}

function packed(string $bytes): int
{
    $reader = new Reader($bytes);
    $sum = 0;
    for ($i = 0; $i < COUNT; $i++) {
        $sum += $reader->varuint();
    }
    return $sum;
}
