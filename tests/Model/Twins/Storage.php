<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\BoundsException;
use Packed\IoException;
use Packed\LengthError;
use Packed\Tests\Model\Refusal;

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

    public function __construct(public string $bytes, public readonly bool $isReadOnly = false)
    {
    }

    public static function zeros(int $count, int $size = 1): self
    {
        Refusal::unless($count >= 0 && $count * $size <= self::LARGEST, LengthError::class);
        return new self(str_repeat("\0", $count * $size));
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
}
