<?php

/** @generate-class-entries */

namespace Packed\Wasm;

/**
 * What a module may see of the system: no files and no network.
 *
 * @strict-properties
 * @not-serializable
 */
final class Wasi
{
    /**
     * The first argument is the program's name. Without a stream, input is empty and output is dropped.
     *
     * @phpstan-param list<string> $arguments
     * @phpstan-param array<string> $environment
     * @param resource|null $stdin
     * @param resource|null $stdout
     * @param resource|null $stderr
     */
    public function __construct(
        array $arguments = [],
        array $environment = [],
        $stdin = null,
        $stdout = null,
        $stderr = null,
    ) {
    }
}
