<?php

/**
 * Dumps a Protocol Buffers message without its schema, as `protoc --decode_raw` does.
 *
 * Usage: scripts/php examples/protobuf.php FILE
 */

declare(strict_types=1);

namespace Packed\Examples\Protobuf;

use Packed\DecodeException;
use Packed\Reader;

use function Packed\Examples\{readInput, run, usage};

require __DIR__ . '/support.php';

const MAX_FIELD = (1 << 29) - 1;
const MAX_DEPTH = 100;
/** From this depth on, bytes are shown as a string even if they could be a message. */
const MAX_GUESS_DEPTH = 10;

enum WireType: int
{
    case Varint = 0;
    case Fixed64 = 1;
    case Bytes = 2;
    case StartGroup = 3;
    case EndGroup = 4;
    case Fixed32 = 5;
}

/** Dumps the fields up to the end of the given group, or else of the input. */
function fields(Reader $reader, int $depth = 0, ?int $group = null): string
{
    if ($depth > MAX_DEPTH) {
        throw new DecodeException('groups nest more than ' . MAX_DEPTH . " deep at offset {$reader->position()}");
    }
    $text = '';
    while (!$reader->atEnd()) {
        $offset = $reader->position();
        [$number, $type] = tag($reader);
        if ($type === WireType::EndGroup) {
            return $number === $group
                ? $text
                : throw new DecodeException("group $number ends at offset $offset, but is not the open one");
        }
        $text .= str_repeat('  ', $depth) . $number . match ($type) {
            WireType::Varint => sprintf(': %u', $reader->varuint()),
            WireType::Fixed64 => sprintf(': 0x%016x', $reader->uint64()),
            WireType::Fixed32 => sprintf(': 0x%08x', $reader->uint32()),
            WireType::Bytes => messageOrString(payload($reader), $depth),
            WireType::StartGroup => block(fields($reader, $depth + 1, $number), $depth),
        } . "\n";
    }
    return $group === null ? $text : throw new DecodeException("the message ends within group $group");
}

/** @return array{int, WireType} a field's number and type */
function tag(Reader $reader): array
{
    $offset = $reader->position();
    $tag = $reader->varuint();
    [$number, $type] = [$tag >> 3, $tag & 7];
    if ($number < 1 || $number > MAX_FIELD) {
        throw new DecodeException("the field number at offset $offset is not from 1 to " . MAX_FIELD);
    }
    return [$number, WireType::tryFrom($type) ?? throw new DecodeException("no wire type $type, at offset $offset")];
}

function payload(Reader $reader): Reader
{
    $offset = $reader->position();
    $length = $reader->varuint();
    if ($length < 0 || !$reader->has($length)) {
        throw new DecodeException(
            sprintf('the length at offset %d is %u, and %d bytes remain', $offset, $length, $reader->remaining()),
        );
    }
    return $reader->window($length);
}

/** The wire format does not tell the two apart, so whatever parses as a message counts as one. */
function messageOrString(Reader $payload, int $depth): string
{
    if (!$payload->atEnd() && $depth < MAX_GUESS_DEPTH) {
        try {
            return block(fields($payload, $depth + 1), $depth);
        } catch (DecodeException) {
            $payload->seek(0);
        }
    }
    $escaped = addcslashes($payload->bytes($payload->remaining()), "\t\n\r\"'\\");
    $octal = static fn (array $match): string => sprintf('\\%03o', ord($match[0]));
    return ': "' . preg_replace_callback('/[^ -~]/', $octal, $escaped) . '"';
}

function block(string $fields, int $depth): string
{
    return " {\n" . $fields . str_repeat('  ', $depth) . '}';
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (count($arguments) !== 1 || str_starts_with($arguments[0], '-')) {
        return usage('protobuf.php FILE');
    }
    return run($arguments[0], static function () use ($arguments): void {
        echo fields(new Reader(readInput($arguments[0])));
    });
}

exit(main(array_slice($argv ?? [], 1)));
