<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\DeclarationException;
use Packed\Endian;
use Packed\Layout;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Layouts;
use PHPUnit\Framework\TestCase;

final class LayoutTest extends TestCase
{
    use AssertsFaults;

    public function testDescribesTheLastStruct(): void
    {
        $layout = Layouts::shape();
        self::assertSame(['Shape', 56, 8], [$layout->name, $layout->size, $layout->alignment]);
        self::assertThrows(\Error::class, fn () => $layout->size = 1, 'readonly');
    }

    public function testListsItsFields(): void
    {
        $layout = Layout::parse(Layouts::POINT . 'struct S {
            uint32_t id; uint16_be port; char tag[20]; int16_t grid[2][3]; struct Point at;
        };');
        $field = fn ($type, $offset, $size) => compact('type', 'offset', 'size') + [
            'bitOffset' => null,
            'bitWidth' => null,
        ];
        self::assertSame([
            'id' => $field('uint32', 0, 4),
            'port' => $field('uint16_be', 4, 2),
            'tag' => $field('char[20]', 6, 20),
            'grid' => $field('int16[2][3]', 26, 12),
            'at' => $field('struct Point', 38, 4),
        ], $layout->fields());
    }

    public function testOffsetOfFollowsAPath(): void
    {
        $offsets = ['id' => 0, 'origin.y' => 6, 'corners' => 8, 'corners[1].y' => 14, 'grid[1][2]' => 32];
        foreach ($offsets as $path => $offset) {
            self::assertSame($offset, Layouts::shape()->offsetOf($path), $path);
        }
    }

    public static function badPaths(): iterable
    {
        $paths = [
            '', '.', 'nope', 'origin.z', 'origin.', 'origin..x', 'id.x', 'id[0]', 'corners.x', 'corners[', 'corners[]',
            'corners[1', 'corners[-1]', 'corners[2]', 'corners[1]x', 'corners[18446744073709551617]', "id\0",
        ];
        foreach ($paths as $path) {
            yield json_encode($path) => [$path];
        }
    }

    /** @dataProvider badPaths */
    public function testOffsetOfRefusesABadPath(string $path): void
    {
        $expected = str_starts_with($path, 'corners[') ? [\Error::class, BoundsException::class] : [\Error::class];
        try {
            $outcome = Layouts::shape()->offsetOf($path);
        } catch (\Error | BoundsException $thrown) {
            $outcome = $thrown instanceof \Error ? \Error::class : $thrown::class;
        }
        self::assertContains($outcome, $expected);
    }

    public function testBadSourceGivesItsPosition(): void
    {
        try {
            Layout::parse("struct S {\n  mystery_t a;\n};");
            self::fail('The source was accepted');
        } catch (DeclarationException $fault) {
            self::assertSame([2, 3], [$fault->sourceLine, $fault->sourceColumn]);
            self::assertStringContainsString('mystery_t', $fault->getMessage());
        }
        self::assertThrows(DeclarationException::class, fn () => Layout::parse(''));
    }

    public function testDecodesAndEncodesAsPackDoes(): void
    {
        $layout = Layouts::shape();
        self::assertSame(Layouts::SHAPE_VALUES, $layout->decode(Layouts::shapeBytes()));
        self::assertSame(Layouts::SHAPE_VALUES, $layout->decode(Buffer::wrap('abc' . Layouts::shapeBytes() . 'd'), 3));
        self::assertSame(Layouts::shapeBytes(), $layout->encode(array_reverse(Layouts::SHAPE_VALUES)));
        self::assertSame(str_pad("\7", 56, "\0"), $layout->encode(['id' => 7]));
    }

    public function testDecodedArraysAreIndependent(): void
    {
        $layout = Layouts::point();
        $first = $layout->decode(Layouts::pointBytes());
        $second = $layout->decode(Layouts::pointBytes(), 4);
        unset($first['x']);
        $first[] = 9;
        self::assertSame([['y' => 2, 0 => 9], ['x' => 3, 'y' => 4]], [$first, $second]);
        self::assertSame(['x' => 1, 'y' => 2], $layout->decode(Layouts::pointBytes()));
    }

    public function testRefusesUnknownFields(): void
    {
        foreach (['new', 'encode'] as $method) {
            self::assertThrows(\Error::class, fn () => Layouts::point()->$method(['depth' => 1]), 'Point', 'depth');
            self::assertThrows(\Error::class, fn () => Layouts::point()->$method([1, 2]));
        }
    }

    public function testARecordMustLieInsideTheBytes(): void
    {
        $layout = Layouts::point();
        foreach (['view', 'decode'] as $method) {
            foreach ([-1, 9, 12, 13, PHP_INT_MAX, PHP_INT_MIN] as $offset) {
                self::assertThrows(BoundsException::class, fn () => $layout->$method(Layouts::pointBytes(), $offset));
            }
            self::assertThrows(BoundsException::class, fn () => $layout->$method('abc'), 3, 4);
        }
    }

    public function testAFixedByteOrderWinsOverTheLayouts(): void
    {
        $source = 'struct S { uint16_t plain; uint16_be big; uint16_le little; };';
        $values = ['plain' => 1, 'big' => 2, 'little' => 3];
        self::assertSame(pack('vnv', 1, 2, 3), Layout::parse($source)->encode($values));
        self::assertSame(pack('nnv', 1, 2, 3), Layout::parse($source, Endian::Big)->encode($values));
    }

    public function testEqualLayoutsHaveTheSameNamesTypesAndOffsets(): void
    {
        self::assertTrue(Layouts::point() == Layout::parse('struct Point { short x, y; };'));
        self::assertFalse(Layouts::point() == Layout::parse(Layouts::POINT, Endian::Big));
        foreach (['Spot { short x, y; }', 'Point { short x, z; }', 'Point { short x; uint16_t y; }'] as $other) {
            self::assertFalse(Layouts::point() == Layout::parse("struct $other;"), $other);
        }
    }

    public function testSurvivesSerialization(): void
    {
        $original = Layouts::shape();
        $copy = unserialize(serialize($original));
        self::assertTrue($copy == $original);
        self::assertSame(get_object_vars($original), get_object_vars($copy));
        self::assertSame($original->fields(), $copy->fields());
        self::assertSame(Layouts::SHAPE_VALUES, $copy->decode(Layouts::shapeBytes()));
    }
}
