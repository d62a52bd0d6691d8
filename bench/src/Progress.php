<?php

declare(strict_types=1);

namespace Packed\Bench;

/** A line that rewrites itself on a terminal, and is silent anywhere else. */
final class Progress
{
    /** @param resource $stream */
    public function __construct(private $stream)
    {
    }

    public function show(string $text): void
    {
        if (stream_isatty($this->stream)) {
            fwrite($this->stream, "\r\e[K$text");
        }
    }

    public function clear(): void
    {
        $this->show('');
    }
}
