<?php

/** What the examples share: reading files, and reporting faults. */

declare(strict_types=1);

namespace Packed\Examples;

use Closure;
use Packed\DeclarationException;
use RuntimeException;
use ValueError;

/** Escapes the bytes that a terminal might act on. */
function printable(string $text): string
{
    return addcslashes($text, "\0..\37\\\177..\377");
}

/** @return resource */
function openInput(string $path)
{
    return (is_file($path) ? @fopen($path, 'rb') : false) ?: throw new RuntimeException('not a readable file');
}

function readInput(string $path): string
{
    return (string) stream_get_contents(openInput($path));
}

function readHeader(string $path): string
{
    if (!is_file($path)) {
        throw new RuntimeException(
            "$path is missing; install the C library's headers (libc6-dev on Debian, glibc-devel on Fedora)",
        );
    }
    return readInput($path);
}

function usage(string $synopsis): int
{
    fwrite(STDERR, "Usage: $synopsis\n");
    return 2;
}

/**
 * Does the work on a file, and returns the exit code.
 *
 * @param Closure(): void $work
 */
function run(string $path, Closure $work): int
{
    try {
        $work();
        return 0;
    } catch (RuntimeException | DeclarationException | ValueError $error) {
        // Every view checks its bounds, so a damaged offset or count in the file ends up here.
        fwrite(STDERR, printable($path) . ": {$error->getMessage()}\n");
        return 1;
    }
}
