<?php

declare(strict_types=1);

namespace Packed\Cli;

use Generator;
use Packed\BoundsException;
use Packed\DecodeException;
use Packed\Layout;
use Packed\Struct;

/** Cuts an input into records. */
final class RecordReader
{
    private readonly Layout $layout;
    private readonly bool $isFlexible;
    private readonly bool $takesTheRest;

    /** @throws Failure|UsageError */
    public function __construct(Record $record, private readonly Input $input, private readonly ?int $stride)
    {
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
        $this->input->skip($offset);
        if ($this->input->position() < $offset) {
            throw $this->failure("offset $offset is past the end, at {$this->input->position()}");
        }
        $step = 0;
        for ($index = 0; $index !== $count; $index++) {
            $this->input->skip($step);
            if ($this->input->peek(1) === '') {
                if ($count !== null) {
                    throw $this->failure('ends after ' . Text::count($index, 'record') . ", $count asked for");
                }
                return;
            }
            $struct = $this->next($index);
            yield $this->input->position() => $struct;
            $step = $this->stride ?? count($struct->buffer());
        }
    }

    /** A counted record is tried on more and more bytes, as only the library knows its size. */
    private function next(int $index): Struct
    {
        $most = $this->isFlexible ? min($this->stride ?? PHP_INT_MAX, Record::MAX_SIZE + 1) : $this->layout->size;
        $length = $this->takesTheRest ? $most : $this->layout->size;
        while (true) {
            $bytes = $this->input->peek($length);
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
                if (strlen($bytes) < $length || $length === $most) {
                    throw $this->badRecord($index, "is cut short: {$error->getMessage()}");
                }
                $length = min($most, $this->input->nextAttempt($length));
            }
        }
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
        return $this->failure("record $index at offset {$this->input->position()} $fault");
    }

    private function failure(string $message): Failure
    {
        return new Failure("{$this->input->name}: $message");
    }
}
