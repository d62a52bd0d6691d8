<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\BoundsException;
use Packed\IoException;
use Packed\LengthError;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Types\Record;
use Packed\Tests\Model\Types\Row;
use Packed\Tests\Model\Types\Type;

/** Bytes that twins share. */
final class Storage
{
    public const LARGEST = 1 << 48;

    public bool $isClosed = false;
    /** The stream of a mapped file, which the run deletes at once. */
    public mixed $file = null;
    /** The file was emptied. */
    public bool $isLost = false;
    /** Pieces that a Reader has joined. */
    public bool $isJoined = false;

    /** @var \WeakMap<View, Type> the views that were read from an element or a field, each with its type */
    public \WeakMap $readViews;

    public function __construct(public string $bytes, public readonly bool $isReadOnly = false)
    {
        $this->readViews = new \WeakMap();
    }

    public static function zeros(int $count, int $size = 1): self
    {
        Refusal::unless($count >= 0 && $count * $size <= self::LARGEST, LengthError::class);
        return new self(str_repeat("\0", $count * $size));
    }

    /** @return list<View> the views of the value at this position, and those of its parts */
    public function viewsOf(Type $type, int $position): array
    {
        $views = [];
        foreach ($this->readViews as $view => $shown) {
            foreach ($view->offset >= $position ? self::partsOf($type, $position) : [] as [$part, $offset]) {
                $fits = $view->isFlexible
                    ? $part instanceof Row && $part->element->key === $view->type->key
                    : $part->key === $shown->key;
                if ($fits && $offset === $view->offset) {
                    $views[] = $view;
                    break;
                }
            }
        }
        return $views;
    }

    public function requireReadable(int $offset, int $length): void
    {
        Refusal::unless(!$this->isClosed, \Error::class);
        Refusal::unless($length === 0 || !$this->isLost, IoException::class);
        Refusal::unless($length === 0 || $offset + $length <= strlen($this->bytes), BoundsException::class);
    }

    public function requireWritable(int $offset, int $length): void
    {
        Refusal::unless(!$this->isReadOnly, \Error::class);
        $this->requireReadable($offset, $length);
    }

    public function read(int $offset, int $length): string
    {
        $this->requireReadable($offset, $length);
        return substr($this->bytes, $offset, $length);
    }

    public function write(int $offset, string $bytes): void
    {
        $this->requireWritable($offset, strlen($bytes));
        $this->bytes = substr_replace($this->bytes, $bytes, $offset, strlen($bytes));
    }

    private static function partsOf(Type $type, int $position): iterable
    {
        yield [$type, $position];
        foreach ($type instanceof Record ? $type->fields : [] as [$field, $offset]) {
            yield from self::partsOf($field, $position + $offset);
        }
        for ($i = 0; $type instanceof Row && $i < $type->count; $i++) {
            yield from self::partsOf($type->element, $position + $i * $type->element->size);
        }
    }
}
