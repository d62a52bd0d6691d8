<?php

declare(strict_types=1);

namespace Packed\Cli\Dump;

use Generator;
use Packed\BoundsException;
use Packed\Cli\Failure;
use Packed\Cli\LastError;
use Packed\Cli\Record;
use Packed\Cli\Text;
use Packed\Cli\UsageError;
use Packed\DecodeException;
use Packed\EndOfDataException;
use Packed\IoException;
use Packed\Layout;
use Packed\Reader;
use Packed\Struct;

/** Cuts an input into records. */
final class RecordReader
{
    private const LONGEST_READ_SKIP = 65536;

    private readonly Layout $layout;
    private readonly bool $isFlexible;
    private readonly bool $takesTheRest;
    /** Where the input starts in its file. Standard input may have been read in part. */
    private readonly int $origin;
    private int $position = 0;
    private Reader $reader;

    /**
     * @param resource $stream
     * @param string $name what messages call the stream
     * @throws Failure|UsageError
     */
    public function __construct(
        Record $record,
        private $stream,
        private readonly string $name,
        private readonly ?int $stride,
    ) {
        $this->reader = Reader::fromStream($stream);
        $this->origin = (int) ftell($stream);
        $this->layout = $layout = $record->layout;
        if ($layout->size > Record::MAX_SIZE) {
            throw new Failure("$layout->name takes $layout->size bytes, and the limit is " . Record::MAX_SIZE);
        }
        $least = max(1, $layout->size);
        if ($stride !== null && $stride < $least) {
            throw new UsageError("--stride must be at least $least for $layout->name, $stride given");
        }
        $this->isFlexible = $record->isFlexible();
        $this->takesTheRest = $this->isFlexible && self::growsWithItsBytes($layout);
        if ($layout->size === 0 && !$this->takesTheRest) {
            throw new Failure("$layout->name takes no bytes, so there is nothing to read");
        }
    }

    /**
     * @return Generator<int, Struct> by offset in the input
     * @throws Failure after the whole records, if the input ends inside one
     */
    public function read(int $offset, ?int $count): Generator
    {
        $this->skip($offset);
        if ($this->position < $offset) {
            throw $this->failure("offset $offset is past the end, at $this->position");
        }
        $step = 0;
        for ($index = 0; $index !== $count; $index++) {
            $this->skip($step);
            if ($this->peek(1) === '') {
                if ($count !== null) {
                    throw $this->failure('ends after ' . Text::count($index, 'record') . ", $count asked for");
                }
                return;
            }
            $struct = $this->next($index);
            yield $this->position => $struct;
            $step = $this->stride ?? count($struct->buffer());
        }
    }

    private function next(int $index): Struct
    {
        $bytes = $this->peek($this->nextLength());
        if (strlen($bytes) > Record::MAX_SIZE) {
            throw $this->badRecord($index, 'is longer than the limit of ' . Record::MAX_SIZE . ' bytes');
        }
        try {
            $struct = $this->layout->view($bytes);
            // Measuring it checks a flexible member's count against the bytes.
            $struct->buffer();
            return $struct;
        } catch (BoundsException) {
            $sizes = strlen($bytes) . ' of ' . Text::count($this->layout->size, 'byte');
            throw $this->badRecord($index, "is cut short: $sizes");
        } catch (DecodeException $error) {
            throw $this->badRecord($index, "is cut short: {$error->getMessage()}");
        }
    }

    /** Reader::struct() would buffer as much as a count claims, so it sees only the fixed part of the record. */
    private function nextLength(): int
    {
        $size = $this->layout->size;
        if (!$this->isFlexible) {
            return $size;
        }
        $most = min($this->stride ?? PHP_INT_MAX, Record::MAX_SIZE + 1);
        if ($this->takesTheRest) {
            return $most;
        }
        try {
            (new Reader($this->peek($size)))->struct($this->layout);
            return $size;
        } catch (EndOfDataException $shortage) {
            return $size + min($shortage->missing, $most - $size);
        } catch (DecodeException) {
            // No data can hold this count.
            return $most;
        }
    }

    /** The next bytes, which are fewer only at the end of the input. */
    private function peek(int $length): string
    {
        error_clear_last();
        try {
            while (!@$this->reader->has($length)) {
                if (feof($this->stream)) {
                    // A terminal gives more after its end, so the stream is not read again.
                    $rest = $this->reader->bytes($this->reader->remaining());
                    $this->reader = new Reader($rest);
                    return substr($rest, 0, $length);
                }
                // A parent process may have left the input in non-blocking mode.
                [$streams, $none] = [[$this->stream], null];
                stream_select($streams, $none, $none, null);
            }
            return $this->reader->peek($length);
        } catch (IoException) {
            throw $this->failure(LastError::reason());
        }
    }

    /** Moves forwards, at most to the end of the input. */
    private function skip(int $length): void
    {
        $length -= $length > self::LONGEST_READ_SKIP ? $this->seek($length) : 0;
        while ($length > 0 && ($step = strlen($this->peek(min($length, self::LONGEST_READ_SKIP)))) > 0) {
            $this->reader->skip($step);
            $this->position += $step;
            $length -= $step;
        }
    }

    /** Jumps within a regular file, where a Reader would read every byte. Returns the distance: 0 for a pipe. */
    private function seek(int $length): int
    {
        $here = $this->origin + $this->position;
        $length = min($length, (fstat($this->stream)['size'] ?? 0) - $here);
        if ($length <= self::LONGEST_READ_SKIP || @fseek($this->stream, $here + $length) !== 0) {
            return 0;
        }
        $this->reader = Reader::fromStream($this->stream);
        $this->position += $length;
        return $length;
    }

    /** Among zeros, a counted member is empty however many bytes follow. */
    private static function growsWithItsBytes(Layout $layout): bool
    {
        try {
            return count($layout->view(str_repeat("\0", $layout->size + 1))->buffer()) > $layout->size;
        } catch (DecodeException) {
            return true;
        }
    }

    private function badRecord(int $index, string $fault): Failure
    {
        return $this->failure("record $index at offset $this->position $fault");
    }

    private function failure(string $message): Failure
    {
        return new Failure("$this->name: $message");
    }
}
