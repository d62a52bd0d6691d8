<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

use Packed\Layout;

/** Records that several tests use, each with bytes made by pack(). */
final class Layouts
{
    public const POINT = 'struct Point { int16_t x; int16_t y; };';
    public const SHAPE_VALUES = [
        'id' => 7,
        'origin' => ['x' => 1, 'y' => -2],
        'corners' => [['x' => 3, 'y' => 4], ['x' => 5, 'y' => 6]],
        'weights' => [10, 20, 30],
        'grid' => [[1, 2, 3], [4, 5, 6]],
        'name' => 'box',
        'visible' => true,
        'scale' => 1.5,
    ];

    public static function point(): Layout
    {
        return Layout::parse(self::POINT);
    }

    /** Three points: (1, 2), (3, 4) and (5, 6). */
    public static function pointBytes(): string
    {
        return pack('v*', 1, 2, 3, 4, 5, 6);
    }

    public static function shape(): Layout
    {
        return Layout::parse(self::POINT . 'struct Shape {
            uint32_t id;
            struct Point origin;
            struct Point corners[2];
            uint16_t weights[3];
            int16_t grid[2][3];
            cstring name[6];
            bool visible;
            double scale;
        };');
    }

    /** SHAPE_VALUES in the layout of shape(). */
    public static function shapeBytes(): string
    {
        return pack('Vv6v3', 7, 1, -2, 3, 4, 5, 6, 10, 20, 30) . pack('v6a6Cx7e', 1, 2, 3, 4, 5, 6, 'box', 1, 1.5);
    }
}
