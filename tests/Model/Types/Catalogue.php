<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Types;

use Packed\Endian;
use Packed\Layout;
use Packed\Tests\Support\Layouts;
use Packed\Tests\Support\ScalarType;

/** The types that a run uses. Their offsets are stated here, not asked of the extension. */
final class Catalogue
{
    private const TAG = Layouts::POINT . 'struct Tag {
        uint32_t id; struct Point at; struct Point ends[2]; uint8_t grid[2][2]; cstring name[4]; char code[2];
        cstring aliases[2][3]; bool on; uint8_t low: 3; int8_t high: 5;
    };';
    private const WORD = 'union Word { uint32_t whole; uint16_t halves[2]; char text[3]; };';

    public array $numbers = [];
    /** A misaligned record for each number type. */
    public array $cells = [];
    public array $records = [];
    public array $flexibleRecords = [];

    public function __construct()
    {
        foreach (ScalarType::allInBothOrders() as [$scalar, $endian]) {
            $this->numbers[] = $number = Number::of($scalar->name, $endian);
            if ($number->endian !== $endian) {
                continue;
            }
            $this->cells[] = new Record("Cell of $number->key", 1 + 3 * $number->size, [
                'before' => [Number::of('uint8'), 0],
                'value' => [$number, 1],
                'list' => [new Row($number, 2), 1 + $number->size],
            ], $scalar->record($endian));
            array_push($this->flexibleRecords, new FlexibleRecord($number, true), new FlexibleRecord($number, false));
        }
        $this->records = [...self::records(Endian::Little), ...self::records(Endian::Big)];
    }

    private static function records(Endian $endian): array
    {
        [$int16, $uint32] = [Number::of('int16', $endian), Number::of('uint32', $endian)];
        $point = new Record("Point $endian->name", 4, [
            'x' => [$int16, 0],
            'y' => [$int16, 2],
        ], Layout::parse(Layouts::POINT, $endian));
        $tag = new Record("Tag $endian->name", 36, [
            'id' => [$uint32, 0],
            'at' => [$point, 4],
            'ends' => [new Row($point, 2), 8],
            'grid' => [new Row(new Row(Number::of('uint8'), 2), 2), 16],
            'name' => [new Text(4, true), 20],
            'code' => [new Text(2, false), 24],
            'aliases' => [new Row(new Text(3, true), 2), 26],
            'on' => [new Flag(), 32],
            'low' => [new Bits($endian === Endian::Big ? 5 : 0, 3, false), 33],
            'high' => [new Bits($endian === Endian::Big ? 0 : 3, 5, true), 33],
        ], Layout::parse(self::TAG, $endian));
        $word = new Record("Word $endian->name", 4, [
            'whole' => [$uint32, 0],
            'halves' => [new Row(Number::of('uint16', $endian), 2), 0],
            'text' => [new Text(3, false), 0],
        ], Layout::parse(self::WORD, $endian));
        return [$point, $tag, $tag, $word];
    }
}
