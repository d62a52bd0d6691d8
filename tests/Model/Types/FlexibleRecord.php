<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Types;

use Packed\DecodeException;
use Packed\Layout;
use Packed\Tests\Model\Refusal;

/** One byte, `size`, and then `data[]`, which it may count. */
final class FlexibleRecord extends Record
{
    public function __construct(public readonly Number $element, public readonly bool $isCounted)
    {
        $count = $isCounted ? '__attribute__((counted_by(size)))' : '';
        $source = "struct __attribute__((packed)) Run { uint8_t size; {$element->scalar->cType} data[] $count; };";
        $fields = ['size' => [Number::of('uint8'), 0], 'data' => [new Row($element, 0), 1]];
        parent::__construct("Run of $element->key $count", 1, $fields, Layout::parse($source, $element->endian));
    }

    /** The type of `data`, given all the bytes that the record may take. */
    public function dataIn(string $bytes): Row
    {
        $count = $this->isCounted ? ord($bytes[0]) : intdiv(strlen($bytes) - 1, $this->element->size);
        $spare = strlen($bytes) - 1 - $count * $this->element->size;
        Refusal::unless($this->isCounted ? $spare >= 0 : $spare === 0, DecodeException::class);
        return new Row($this->element, $count);
    }

    public function decode(string $bytes): array
    {
        return ['size' => ord($bytes[0]), 'data' => $this->dataIn($bytes)->decode(substr($bytes, 1))];
    }
}
