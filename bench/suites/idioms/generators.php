<?php

// Parsers that yield, and what consumes them.

declare(strict_types=1);

namespace Packed\Bench\Idioms;

use Generator;
use Packed\Compile;
use Packed\Reader;

/** @return Generator<Record> */
#[Compile]
function plainRecords(string $s): Generator
{
    for ($p = 0, $n = strlen($s); $p < $n; $p += 6 + $length) {
        $length = ord($s[$p + 5]);
        yield new Record(unpack('V', $s, $p)[1], ord($s[$p + 4]), substr($s, $p + 6, $length));
    }
}

/** @return Generator<Record> */
#[Compile]
function packedRecords(Reader $r): Generator
{
    while (!$r->atEnd()) {
        yield new Record($r->uint32(), $r->uint8(), $r->bytes($r->uint8()));
    }
}

/** @param iterable<Record> $records */
function consume(iterable $records): int
{
    $s = 0;
    foreach ($records as $record) {
        $s += $record->id;
    }
    return $s;
}

/** @return Generator<string> */
#[Compile]
function tokens(string $text): Generator
{
    for ($word = '', $i = 0, $n = strlen($text); $i < $n; $i++) {
        if ($text[$i] === ' ') {
            yield $word;
            $word = '';
        } else {
            $word .= $text[$i];
        }
    }
}

#[Compile]
function letters(string $text): int
{
    $n = 0;
    foreach (tokens($text) as $word) {
        $n += strlen($word);
    }
    return $n;
}
