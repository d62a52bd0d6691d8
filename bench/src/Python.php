<?php

declare(strict_types=1);

namespace Packed\Bench;

/** The interpreter of the peers that are written in Python. */
final class Python
{
    /**
     * @param string $library what the peer needs, for the message
     * @throws MissingPeer
     */
    public static function path(string $library): string
    {
        $python = getenv('PACKED_PYTHON') ?: 'python3';
        $path = (string) exec('command -v ' . escapeshellarg($python));
        return is_file($path) && is_executable($path)
            ? $path
            : throw new MissingPeer("needs $library, but cannot run $python; set PACKED_PYTHON");
    }
}
