<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\Endian;
use Packed\Reader;
use Packed\Tests\Model\Twins\ArrayTwin;
use Packed\Tests\Model\Twins\BufferTwin;
use Packed\Tests\Model\Twins\ReaderTwin;
use Packed\Tests\Model\Twins\RecordsTwin;
use Packed\Tests\Model\Twins\StructTwin;
use Packed\Tests\Model\Twins\WriterTwin;
use Packed\Writer;

/** Readers and Writers. */
final class Streaming extends Family
{
    private const LONGEST_OUTPUT = 400;

    #[Step(4)]
    public function newReader(BufferTwin $buffer): void
    {
        $this->referee->check(
            'new Reader',
            [$this->bufferOrString($buffer), $this->inputs->endian()],
            static fn ($bytes, $endian) => new ReaderTwin($bytes, $endian),
            static fn ($bytes, $endian) => new Reader($bytes, $endian),
        );
    }

    #[Step(10)]
    public function readValue(ReaderTwin $reader): void
    {
        $this->referee->call($reader, ...match ($this->dice->between(1, 9)) {
            1, 2, 3 => [$this->inputs->number()->scalar->name, $this->dice->pick([null, ...Endian::cases()])],
            4 => [$this->dice->pick(['int', 'uint']), $this->inputs->upTo(8)],
            5 => [$this->dice->pick(['varuint', 'zigzag', 'sleb128'])],
            6 => ['bits', $this->inputs->upTo($this->dice->pick([8, 64]))],
            7 => [$this->dice->pick(['bytes', 'peek', 'has']), $this->inputs->upTo($reader->remaining())],
            8 => ['until', $this->dice->mostly(["\0", "\1", "\2\3"], [''], 5), $this->inputs->upTo(3, 1)],
            9 => ['peekUint', $this->inputs->upTo(8), $this->inputs->upTo($reader->remaining())],
        });
    }

    #[Step(2)]
    public function readAtOffset(BufferTwin $buffer): void
    {
        $offset = $this->inputs->upTo($buffer->count);
        $this->referee->call($buffer, ...$this->dice->chance(40)
            ? ['bytes', $offset, $this->inputs->upTo(12)]
            : [$this->dice->pick(['int', 'uint']), $offset, $this->inputs->upTo(8), $this->inputs->endian()]);
    }

    #[Step(6)]
    public function readView(ReaderTwin $reader): void
    {
        $this->referee->call($reader, ...match ($this->dice->between(1, 5)) {
            1 => ['window', $this->inputs->upTo($reader->remaining())],
            2 => ['struct', $this->dice->chance(60) ? $this->inputs->record() : $this->inputs->flexibleRecord()],
            3 => ['structs', $this->inputs->record(), $this->inputs->upTo(2)],
            4 => ['array', $this->inputs->number(), $this->inputs->upTo(6)],
            5 => [
                'frame',
                $this->inputs->upTo($this->dice->pick([1, 1, 8]), 1),
                $this->dice->pick([PHP_INT_MAX, $this->inputs->upTo(200)]),
                $this->inputs->upTo(2, -2),
                $this->inputs->upTo(2),
            ],
        });
    }

    #[Step(8)]
    public function moveReader(ReaderTwin $reader): void
    {
        $this->referee->call($reader, ...match ($this->dice->between(1, 8)) {
            1, 2 => ['seek', $this->inputs->upTo($reader->position() + $reader->remaining())],
            3 => ['skip', $this->inputs->upTo($reader->remaining())],
            4, 5 => ['align', $this->inputs->upTo(4, 1)],
            6 => ['setEndian', $this->inputs->endian()],
            7, 8 => ['feed', $this->inputs->bytes(40)],
        });
    }

    #[Step(1, canThrow: false)]
    public function newWriter(): void
    {
        $this->referee->check(
            'new Writer',
            [$this->inputs->endian()],
            static fn ($endian) => new WriterTwin($endian),
            static fn ($endian) => new Writer($endian),
        );
    }

    #[Step(7)]
    public function writeValue(WriterTwin $writer): void
    {
        [$type, $integer] = [$this->inputs->number(), $this->inputs->integer()];
        $this->referee->call($writer, ...match ($this->dice->between(1, 8)) {
            1, 2, 3 => [$type->scalar->name, $this->inputs->value($type), $this->dice->pick([null, $type->endian])],
            4 => [$this->dice->pick(['int', 'uint']), $integer, $this->inputs->upTo(8)],
            5 => [$this->dice->pick(['varuint', 'zigzag', 'sleb128']), $integer],
            6 => ['bits', $integer, $this->inputs->upTo(64)],
            7 => ['until', $this->inputs->bytes(6), $this->dice->pick(['', "\0", "\2\2", 'end'])],
            8 => ['struct', $this->inputs->fields($record = $this->inputs->record()), $record],
        });
    }

    #[Step(3)]
    public function writeView(WriterTwin $writer, ArrayTwin|BufferTwin|StructTwin|RecordsTwin $view): void
    {
        $methods = [ArrayTwin::class => 'array', BufferTwin::class => 'bytes', RecordsTwin::class => 'structs'];
        $this->referee->call($writer, $methods[$view::class] ?? 'struct', $view);
    }

    #[Step(4)]
    public function moveWriter(WriterTwin $writer): void
    {
        $choice = $writer->count() > self::LONGEST_OUTPUT ? 0 : $this->dice->between(1, 5);
        $this->referee->call($writer, ...match ($choice) {
            0 => ['clear'],
            1 => ['seek', $this->inputs->upTo($writer->count())],
            2 => ['skip', $this->inputs->size()],
            3, 4 => ['align', $this->inputs->size(8)],
            5 => ['setEndian', $this->inputs->endian()],
        });
    }
}
