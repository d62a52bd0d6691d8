<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\Buffer;
use Packed\Endian;
use Packed\Layout;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\ScalarType;
use PHPUnit\Framework\TestCase;

final class FieldTest extends TestCase
{
    use AssertsFaults;

    /** @dataProvider \Packed\Tests\Support\ScalarType::allInBothOrders */
    public function testNumbersAgreeWithPack(ScalarType $type, Endian $endian): void
    {
        $layout = $type->record($endian);
        $zero = $type->number(0);
        foreach ($type->samples() as $value) {
            $bytes = "\xaa" . $type->pack([$value, $zero, $value], $endian);
            $view = $layout->view($bytes);
            self::assertSame([$value, $value], [$view->value, $view->list[1]]);
            self::assertInstanceOf($type->arrayClass, $view->list);
            self::assertSame(['before' => 0xaa, 'value' => $value, 'list' => [$zero, $value]], $layout->decode($bytes));

            $struct = $layout->new(['before' => 0xaa]);
            $struct->list[1] = $value;
            $struct->value = $value;
            self::assertSame($bytes, $struct->toBytes());
        }
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::narrowIntegers */
    public function testNothingWraps(ScalarType $type): void
    {
        [$min, $max] = [$type->min(), $type->max()];
        $struct = $type->record()->new(['value' => $max]);
        self::assertThrows(\ValueError::class, fn () => $struct->value = $max + 1, 'Cell.value', $min, $max, $max + 1);
        self::assertThrows(\ValueError::class, fn () => $struct->value++);
        self::assertThrows(\ValueError::class, fn () => $struct->value += 1);
        self::assertThrows(\ValueError::class, fn () => ++$struct['value']);
        self::assertSame($max, $struct->value);
    }

    public function testASingleCharIsASignedInt(): void
    {
        self::assertSame(-1, Layout::parse('struct S { char c; };')->view("\xff")->c);
    }

    public function testACharArrayIsAllItsBytes(): void
    {
        $struct = Layout::parse('struct S { char text[4]; char after; };')->view(Buffer::fromBytes("a\0cd!"));
        self::assertSame("a\0cd", $struct->text);
        self::assertThrows(\ValueError::class, fn () => $struct->text = 'vwxyz', 'S.text', 4, 5);
        self::assertSame("a\0cd!", $struct->toBytes());
        $struct->text = "\0y";
        self::assertSame("\0y\0\0!", $struct->toBytes());
    }

    public function testACstringEndsAtItsFirstNul(): void
    {
        $struct = Layout::parse('struct S { cstring text[4]; char after; };')->view(Buffer::fromBytes("a\0cd!"));
        self::assertSame('a', $struct->text);
        $struct->text .= 'b';
        self::assertSame("ab\0\0!", $struct->toBytes());
        $struct->text = 'full';
        self::assertThrows(\ValueError::class, fn () => $struct->text = 'wider', 4, 5);
        self::assertThrows(\ValueError::class, fn () => $struct->text = "a\0", 'NUL');
        self::assertSame('full', $struct->text);
    }

    public function testWritingOneCharacterOfAStringFieldIsNotLost(): void
    {
        $struct = Layout::parse('struct S { char text[2]; };')->new(['text' => 'ab']);
        self::assertThrows(\Error::class, fn () => $struct->text[0] = 'x');
        self::assertSame('ab', $struct->text);
    }

    public function testAnyNonZeroByteIsTrue(): void
    {
        $layout = Layout::parse('struct S { bool a; _Bool b; bool c; };');
        self::assertSame(['a' => false, 'b' => true, 'c' => true], $layout->view("\0\1\x80")->toArray());
        self::assertSame("\1\0\0", $layout->encode(['a' => true, 'b' => false]));
    }

    public function testBoolsAndStringsConvertAsParametersDo(): void
    {
        $struct = Layout::parse('struct S { bool flag; cstring text[8]; };')->new();
        $weak = eval('return fn ($struct, $name, $value) => $struct->$name = $value;');
        foreach ([['flag', 2, true], ['flag', '0', false], ['text', 12, '12'], ['text', 1.5, '1.5']] as $case) {
            [$name, $value, $expected] = $case;
            self::assertThrows(\TypeError::class, fn () => $struct->$name = $value, "S.$name");
            $weak($struct, $name, $value);
            self::assertSame($expected, $struct->$name);
        }
        foreach ([null, [], new \stdClass()] as $value) {
            self::assertThrows(\TypeError::class, fn () => $weak($struct, 'flag', $value));
            self::assertThrows(\TypeError::class, fn () => $weak($struct, 'text', $value));
        }
    }
}
