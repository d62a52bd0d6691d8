<?php

declare(strict_types=1);

namespace Packed\Tests\Libraries;

use RuntimeException;

/** C source compiled into a shared library, which is deleted with this object. */
final class CompiledLibrary
{
    public readonly string $path;

    public function __construct(public readonly string $source, array $options = [])
    {
        $this->path = tempnam(sys_get_temp_dir(), 'packed');
        // Under an emulator, gcc compiles for another CPU than PHP's.
        $compiler = getenv('PACKED_LIBRARY_CC') ?: 'gcc';
        $command = [$compiler, '-shared', '-fPIC', '-O1', '-w', ...$options, '-o', $this->path, '-x', 'c', '-'];
        $process = proc_open($command, [['pipe', 'r']], $pipes);
        fwrite($pipes[0], $source);
        fclose($pipes[0]);
        if (proc_close($process) !== 0) {
            throw new RuntimeException("$compiler failed");
        }
    }

    public function __destruct()
    {
        unlink($this->path);
    }
}
