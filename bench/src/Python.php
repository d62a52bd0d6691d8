<?php

declare(strict_types=1);

namespace Packed\Bench;

/** The interpreter of the peers that are written in Python. */
final class Python
{
    /**
     * @param string $library what the peer needs, for the message
     * @param string $variable the environment's name for the interpreter
     * @throws MissingPeer
     */
    public static function path(string $library, string $variable = 'PACKED_PYTHON'): string
    {
        $python = getenv($variable) ?: 'python3';
        $path = (string) exec('command -v ' . escapeshellarg($python));
        return is_file($path) && is_executable($path)
            ? $path
            : throw new MissingPeer("needs $library, but cannot run $python; set $variable");
    }
}
