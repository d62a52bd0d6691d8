<?php

declare(strict_types=1);

namespace Packed\Cli;

/** A file or pipe, read forwards through a small buffer. */
final class Input
{
    private const CHUNK = 65536;

    public readonly string $name;

    /** @var resource */
    private $stream;
    private string $buffer = '';
    private int $consumed = 0;
    private int $position = 0;
    private bool $hasEnded = false;

    /** @throws Failure */
    public function __construct(string $path)
    {
        $this->name = self::nameOf($path);
        $this->stream = Files::open($path === '-' ? '/dev/stdin' : $path);
    }

    public static function nameOf(string $path): string
    {
        return $path === '-' ? 'standard input' : $path;
    }

    public function position(): int
    {
        return $this->position;
    }

    /**
     * The next bytes, which are fewer only at the end of the input.
     *
     * @throws Failure
     */
    public function peek(int $length): string
    {
        while ($this->available() < $length && $this->refill()) {
            continue;
        }
        return substr($this->buffer, $this->consumed, $length);
    }

    /**
     * How much to peek at after $length bytes were too few. Doubling keeps the copying linear, but a short
     * record waits for one more byte only, so that a quiet pipe does not hold it back.
     */
    public function nextAttempt(int $length): int
    {
        return $length >= self::CHUNK ? 2 * $length : min(2 * $length, max($length + 1, $this->available()));
    }

    /**
     * Moves forwards, at most to the end of the input.
     *
     * @throws Failure
     */
    public function skip(int $length): void
    {
        do {
            $step = min($length, $this->available());
            $this->consumed += $step;
            $this->position += $step;
            $length -= $step;
            if ($length > self::CHUNK) {
                $length -= $this->seek($length);
            }
        } while ($length > 0 && $this->refill());
    }

    private function available(): int
    {
        return strlen($this->buffer) - $this->consumed;
    }

    /** Jumps within a regular file, with the buffer empty. Returns the distance, which is 0 for a pipe. */
    private function seek(int $length): int
    {
        $status = fstat($this->stream);
        $length = $status === false ? 0 : min($length, $status['size'] - (int) ftell($this->stream));
        if ($length <= 0 || @fseek($this->stream, $length, SEEK_CUR) !== 0) {
            return 0;
        }
        $this->position += $length;
        return $length;
    }

    /** Returns false once the input has ended. */
    private function refill(): bool
    {
        if ($this->hasEnded) {
            return false;
        }
        error_clear_last();
        $chunk = @fread($this->stream, self::CHUNK);
        if ($chunk === false) {
            throw new Failure("$this->name: " . LastError::reason());
        }
        $this->hasEnded = $chunk === '' && feof($this->stream);
        if ($chunk === '' && !$this->hasEnded) {
            // A parent process may have left the input in non-blocking mode.
            [$streams, $none] = [[$this->stream], null];
            stream_select($streams, $none, $none, null);
        }
        $this->buffer = substr($this->buffer, $this->consumed);
        $this->buffer .= $chunk;
        $this->consumed = 0;
        return !$this->hasEnded;
    }
}
