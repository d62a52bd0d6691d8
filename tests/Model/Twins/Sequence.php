<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\BoundsException;
use Packed\LengthError;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Types\Number;
use Packed\Tests\Model\Types\Type;

/** A view with an integer index. */
abstract class Sequence extends View
{
    public function count(): int
    {
        return $this->count;
    }

    public function keys(): array
    {
        return $this->count === 0 ? [] : range(0, $this->count - 1);
    }

    public function typeAt(mixed $key): ?Type
    {
        return self::isIndex($key) && $key >= 0 && $key < $this->count ? $this->type : null;
    }

    public function get(mixed $key): mixed
    {
        return $this->load($this->type, $this->positionOf($key));
    }

    public function set(mixed $key, mixed $value, bool $weak = false): void
    {
        $this->store($this->type, $this->positionOf($key), $value, $weak);
    }

    public function toArray(): array
    {
        return array_map($this->type->decode(...), $this->elements());
    }

    public function window(int $offset, ?int $count = null, int $step = 1): static
    {
        Refusal::unless(($count ?? 0) >= 0 && $step >= 1, LengthError::class);
        Refusal::unless($offset >= 0 && $offset <= $this->count, BoundsException::class);
        $available = $offset === $this->count ? 0 : intdiv($this->count - $offset - 1, $step) + 1;
        $count ??= $available;
        Refusal::unless($count <= $available, BoundsException::class);
        $start = $this->offset + $offset * $this->stride;
        $window = new static($this->storage, $this->type, $start, $count, $count > 1 ? $this->stride * $step : null);
        $this->storage->requireReadable($start, $window->extent());
        return $window;
    }

    public function append(mixed $value, bool $weak): void
    {
        $this->requireResizable();
        $this->appendBytes($this->type->encode($value, $weak));
    }

    public function resize(int $count): void
    {
        Refusal::unless($count >= 0, LengthError::class);
        $this->requireResizable();
        $zeros = Storage::zeros($count, $this->type->size)->bytes;
        $this->storage->bytes = substr($this->storage->bytes . $zeros, 0, strlen($zeros));
        $this->count = $count;
    }

    public function take(ArrayTwin $indexes): static
    {
        [$wanted, $elements] = [$indexes->toArray(), $this->elements()];
        Refusal::unless(!$indexes->type->scalar->isFloat, \TypeError::class);
        $bytes = '';
        foreach ($wanted as $index) {
            $element = $elements[$index] ?? throw new Refusal(BoundsException::class);
            $bytes .= $this->type instanceof Number ? $this->type->ordered($element) : $element;
        }
        return static::owning($this->type, $bytes);
    }

    public function isResizable(): bool
    {
        return $this->owns && ($this instanceof ArrayTwin || $this instanceof RecordsTwin);
    }

    protected function requireResizable(): void
    {
        Refusal::unless($this->isResizable() && !$this->storage->isClosed, \Error::class);
    }

    protected function requireWritable(): void
    {
        $this->storage->requireWritable($this->offset, $this->extent());
    }

    protected function appendBytes(string $bytes): void
    {
        $this->requireResizable();
        $this->storage->bytes .= $bytes;
        $this->count += intdiv(strlen($bytes), $this->type->size);
    }

    /** @param array<int, string> $elements bytes by index */
    protected function replace(array $elements): void
    {
        foreach ($elements as $index => $bytes) {
            $this->storage->write($this->offset + $index * $this->stride, $bytes);
        }
    }

    protected function positionOf(mixed $key): int
    {
        Refusal::unless(self::isIndex($key), \TypeError::class);
        Refusal::unless($key >= 0 && $key < $this->count, BoundsException::class);
        return $this->offset + $key * $this->stride;
    }

    private static function isIndex(mixed $key): bool
    {
        return is_int($key) || (is_string($key) && is_int(array_key_first([$key => true])));
    }
}
