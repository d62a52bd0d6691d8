<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\Buffer;
use Packed\Tests\Model\Twins\ArrayTwin;
use Packed\Tests\Model\Twins\BufferTwin;
use Packed\Tests\Model\Twins\RecordsTwin;
use Packed\Tests\Model\Twins\Storage;
use Packed\Tests\Model\Twins\StructTwin;

/** Objects with bytes of their own. */
final class Making extends Family
{
    #[Step(4)]
    public function array(): void
    {
        $this->referee->check(
            'new',
            [$this->inputs->number(), $this->inputs->size()],
            static fn ($type, $count) => ArrayTwin::owning($type, Storage::zeros($count, $type->size)->bytes),
            static fn ($class, $count) => new $class($count),
        );
    }

    #[Step(5)]
    public function arrayFromValues(ArrayTwin|BufferTwin $source): void
    {
        $type = $this->inputs->number();
        $this->referee->check(
            'from',
            [$type, $this->dice->chance(35) ? $source : $this->inputs->values($type, 12)],
            ArrayTwin::from(...),
            static fn ($class, $values) => $class::from($values),
        );
    }

    #[Step(3)]
    public function arrayFromBytes(BufferTwin $buffer): void
    {
        $this->referee->check(
            'fromBytes',
            [$this->inputs->number(), $this->bufferOrString($buffer), $this->inputs->endian()],
            static fn ($type, $bytes, $endian) => ArrayTwin::over(
                BufferTwin::of($bytes)->toBytes(),
                $type->in($endian),
                0,
                null,
            )->copy(),
            static fn ($class, $bytes, $endian) => $class::fromBytes($bytes, $endian),
        );
    }

    #[Step(2)]
    public function zeroedBuffer(): void
    {
        $shared = $this->dice->chance(40);
        $this->referee->check(
            $shared ? 'shared' : 'new',
            [$this->inputs->size(80)],
            static fn ($size) => BufferTwin::on(Storage::zeros($size)),
            static fn ($size) => $shared ? Buffer::shared($size) : new Buffer($size),
        );
    }

    #[Step(4, canThrow: false)]
    public function bufferFromString(): void
    {
        $method = $this->dice->pick(['fromBytes', 'fromBytes', 'wrap']);
        $this->referee->check(
            $method,
            [$this->inputs->bytes(160)],
            static fn ($bytes) => BufferTwin::on(new Storage($bytes, isReadOnly: $method === 'wrap')),
            Buffer::$method(...),
        );
    }

    #[Step(2, canThrow: false)]
    public function mappedBuffer(): void
    {
        $writable = $this->dice->chance(65);
        $storage = new Storage($this->inputs->bytes(160), isReadOnly: !$writable);
        $path = tempnam(sys_get_temp_dir(), 'packed');
        try {
            $storage->file = fopen($path, 'r+');
            fwrite($storage->file, $storage->bytes);
            $model = static fn () => BufferTwin::on($storage);
            $this->referee->check('map', [$path, $writable], $model, Buffer::map(...));
        } finally {
            unlink($path);
        }
    }

    #[Step(3)]
    public function struct(): void
    {
        $record = $this->inputs->record();
        $this->referee->check(
            'new',
            [$record, $this->inputs->fields($record)],
            static fn ($record, $fields) => StructTwin::owning($record, $record->encode($fields, false)),
            static fn ($layout, $fields) => $layout->new($fields),
        );
    }

    #[Step(4)]
    public function records(): void
    {
        $this->referee->check(
            'newArray',
            [$this->inputs->record(), $this->inputs->size(6)],
            static fn ($record, $count) => RecordsTwin::owning($record, Storage::zeros($count, $record->size)->bytes),
            static fn ($layout, $count) => $layout->newArray($count),
        );
    }
}
