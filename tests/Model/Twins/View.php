<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\DecodeException;
use Packed\Endian;
use Packed\LengthError;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Types\Bits;
use Packed\Tests\Model\Types\Number;
use Packed\Tests\Model\Types\Record;
use Packed\Tests\Model\Types\Row;
use Packed\Tests\Model\Types\Type;

/** Evenly spaced values in a storage. */
abstract class View extends Twin
{
    public int $stride;
    /** It was read from a flexible member. */
    public bool $isFlexible = false;

    final public function __construct(
        public Storage $storage,
        public readonly Type $type,
        public int $offset,
        public int $count,
        ?int $stride = null,
        public readonly bool $owns = false,
    ) {
        $this->stride = $stride ?? $type->size;
    }

    public static function owning(Type $type, string $bytes): static
    {
        Refusal::unless(strlen($bytes) % $type->size === 0, DecodeException::class);
        $type = $type instanceof Number ? $type->in(Endian::Little) : $type;
        return new static(new Storage($bytes), $type, 0, intdiv(strlen($bytes), $type->size), owns: true);
    }

    /** What view() and viewArray() give. */
    public static function over(
        BufferTwin|string $bytes,
        Type $type,
        int $offset,
        ?int $count,
        ?int $stride = null,
    ): static {
        $buffer = BufferTwin::of($bytes);
        $stride ??= $type->size;
        Refusal::unless(($count ?? 0) >= 0 && $stride >= $type->size, LengthError::class);
        if ($count === null) {
            $buffer->requireRange($offset, 0);
            $rest = ($buffer->count - $offset) % $stride;
            Refusal::unless($rest === 0 || $rest >= $type->size, DecodeException::class);
            $count = intdiv($buffer->count - $offset, $stride) + ($rest > 0 ? 1 : 0);
        }
        $buffer->read($offset, $count === 0 ? 0 : ($count - 1) * $stride + $type->size);
        return new static($buffer->storage, $type, $buffer->offset + $offset, $count, $count > 1 ? $stride : null);
    }

    abstract public function get(mixed $key): mixed;

    abstract public function set(mixed $key, mixed $value, bool $weak = false): void;

    /** Null if there is no such key. */
    abstract public function typeAt(mixed $key): ?Type;

    abstract public function keys(): array;

    abstract public function toArray(): array;

    public function describe(): string
    {
        return parent::describe() . "({$this->type->key} at $this->offset, $this->count x $this->stride)";
    }

    public function verify(): void
    {
        $this->compare('count()', static fn ($view) => $view->count());
        $this->compare('toBytes()', static fn ($view) => $view->toBytes());
    }

    public function copy(): static
    {
        return static::owning($this->type, $this->toBytes());
    }

    public function equals(self $other): bool
    {
        if ($other === $this || $other->objectClass() !== $this->objectClass() || $other->count !== $this->count) {
            return $other === $this;
        }
        $this->span();
        $other->span();
        return ($this->type instanceof Number || $this->type->key === $other->type->key) && $this->holdsTheSame($other);
    }

    public function extent(): int
    {
        return $this->count === 0 ? 0 : ($this->count - 1) * $this->stride + $this->type->size;
    }

    /** The bytes of each element. */
    public function elements(): array
    {
        $bytes = $this->span();
        if ($this->stride === $this->type->size) {
            return str_split($bytes, $this->stride);
        }
        return array_map(fn ($piece) => substr($piece, 0, $this->type->size), str_split($bytes, $this->stride));
    }

    public function toBytes(Endian $endian = Endian::Little): string
    {
        $swaps = $this->type instanceof Number && $this->type->endian !== $endian;
        return implode($swaps ? array_map('strrev', $this->elements()) : $this->elements());
    }

    public function buffer(): BufferTwin
    {
        $length = strlen($this->toBytes());
        Refusal::unless($this->count <= 1 || $this->stride === $this->type->size, \Error::class);
        return new BufferTwin($this->storage, Number::of('uint8'), $this->offset, $length);
    }

    public function getIterator(): IteratorTwin
    {
        return new IteratorTwin($this);
    }

    /** For a view that was read from an element or a field. */
    protected function moveTo(Storage $storage, int $offset): void
    {
        $type = $this->storage->readViews[$this];
        unset($this->storage->readViews[$this]);
        [$this->storage, $this->offset] = [$storage, $offset];
        $this->standFor($type);
    }

    /** The bytes from the first element to the last. */
    protected function span(): string
    {
        return $this->storage->read($this->offset, $this->extent());
    }

    protected function holdsTheSame(self $other): bool
    {
        return $this->toArray() === $other->toArray();
    }

    protected function load(Type $type, int $position): mixed
    {
        $bytes = $this->storage->read($position, $type->size);
        if ($type instanceof Record) {
            return (new StructTwin($this->storage, $type, $position, 1))->standFor($type);
        }
        if (!$type instanceof Row) {
            return $type->decode($bytes);
        }
        $class = match (true) {
            $type->element instanceof Number => ArrayTwin::class,
            $type->element instanceof Record => RecordsTwin::class,
            default => FieldArrayTwin::class,
        };
        return (new $class($this->storage, $type->element, $position, $type->count))->standFor($type);
    }

    protected function store(Type $type, int $position, mixed $value, bool $weak): void
    {
        if (!$type instanceof Bits) {
            $this->storage->requireWritable($position, $type->size);
        }
        $distance = $position - $this->offset;
        $encoded = $type->encode($value, $weak);
        $position = $this->offset + $distance;
        if (($type instanceof Record || $type instanceof Row) && $type->size > 0) {
            $this->storage->requireWritable($position, $type->size);
            if (!$value instanceof self || !$value->showsAllOf($this->storage, $type, $position)) {
                $this->detachViews($type, $position);
            }
        }
        $this->storage->write($position, $type->merge(substr($this->storage->bytes, $position, 1), $encoded));
    }

    private function standFor(Type $type): static
    {
        $this->storage->readViews[$this] = $type;
        return $this;
    }

    private function showsAllOf(Storage $storage, Type $type, int $position): bool
    {
        $key = $this instanceof StructTwin ? $this->type->key : "{$this->type->key}[$this->count]";
        return $this->storage === $storage && $this->offset === $position && $key === $type->key
            && $this->extent() === $type->size;
    }

    private function detachViews(Type $type, int $position): void
    {
        $views = $this->storage->viewsOf($type, $position);
        $ends = array_map(static fn ($view) => $view->offset + $view->extent(), $views);
        $end = max([$position + $type->size, ...$ends]);
        $copy = new Storage(substr($this->storage->bytes, $position, $end - $position));
        foreach ($views as $view) {
            $view->moveTo($copy, $view->offset - $position);
        }
    }
}
