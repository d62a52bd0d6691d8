<?php

/**
 * Compresses a file with zlib, straight from its mapping into a Buffer, and saves that atomically.
 * The result is in zlib's own format, which gzuncompress() reads.
 *
 * Usage: scripts/php examples/compress.php INPUT OUTPUT
 */

declare(strict_types=1);

namespace Packed\Examples\Compress;

use Packed\{Buffer, Library, Uint64Array};
use RuntimeException;

use function Packed\Examples\{run, usage};

require __DIR__ . '/support.php';

const ZLIB = <<<'C'
    typedef unsigned long uLong;
    uLong compressBound(uLong sourceLen);
    int compress(unsigned char *dest, uLong *destLen, const unsigned char *source, uLong sourceLen);
    const char *zError(int code);
    C;

function compress(Buffer $input): Buffer
{
    $zlib = Library::open('libz.so.1', ZLIB);
    $output = Buffer::shared($zlib->compressBound(count($input)));
    // An array of one element is how PHP passes a pointer to a number.
    $size = Uint64Array::from([count($output)]);
    $status = $zlib->compress($output, $size, $input, count($input));
    if ($status !== 0) {
        throw new RuntimeException('zlib failed: ' . $zlib->zError($status));
    }
    return $output->window(0, $size[0]);
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (count($arguments) !== 2 || str_starts_with($arguments[0], '-')) {
        return usage('compress.php INPUT OUTPUT');
    }
    [$input, $output] = $arguments;
    return run($input, static fn () => compress(Buffer::map($input))->save($output));
}

exit(main(array_slice($argv ?? [], 1)));
