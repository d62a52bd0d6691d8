<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\DeclarationException;
use Packed\Endian;
use Packed\FieldArray;
use Packed\Layout;
use Packed\Npy;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

final class Int48Test extends TestCase
{
    use AssertsFaults;

    public static function types(): iterable
    {
        foreach (['int48' => -2 ** 47, 'uint48' => 0] as $stem => $least) {
            foreach (Endian::cases() as $endian) {
                foreach (['t' => $endian, 'le' => Endian::Little, 'be' => Endian::Big] as $suffix => $order) {
                    yield "{$stem}_$suffix, $endian->name" => ["{$stem}_$suffix", $endian, $order, $least];
                }
            }
        }
    }

    /** @dataProvider types */
    public function testItsBytesAreThoseOfPack(string $type, Endian $endian, Endian $order, int $least): void
    {
        $layout = Layout::parse("struct S { uint8_t tag; $type value; $type list[1]; };", $endian);
        self::assertSame([13, 1], [$layout->size, $layout->alignment]);
        $most = $least + 2 ** 48 - 1;
        foreach ([$least, $most, 0x010203040506, $least + 0x7f00ff00ff01] as $value) {
            $six = $order === Endian::Big ? substr(pack('J', $value), 2) : substr(pack('P', $value), 0, 6);
            $fields = ['tag' => 9, 'value' => $value, 'list' => [$value]];
            self::assertSame("\x09$six$six", $layout->encode($fields));
            self::assertSame($fields, $layout->decode("\x09$six$six"));

            $record = $layout->new(['tag' => 9]);
            $record->list[0] = $record->value = $value;
            self::assertSame([$value, $value], [$record->value, $record->list[0]]);
            self::assertTrue($record == $layout->view("\x09$six$six") && $record != $layout->view("\x09{$six}abcdef"));
            self::assertTrue($record == unserialize(serialize($record)));
        }
        self::assertThrows(\ValueError::class, fn () => $record->value = $most + 1, 'S.value', "$least to $most");
        self::assertThrows(\ValueError::class, fn () => $record->list = [$least - 1], 'S.list[0]');
        self::assertThrows(\TypeError::class, fn () => $record->value = 'x', 'int');
    }

    public function testSignAndOrderArePartOfTheType(): void
    {
        $of = static fn (string $type) => Layout::parse("struct S { $type a[2]; };");
        self::assertSame('uint48_be[2]', $of('uint48_be')->fields()['a']['type']);
        self::assertStringContainsString(' a int48[2] at=0', serialize($of('int48_t')));
        self::assertTrue($of('int48_t') == $of('int48_le'));
        self::assertFalse($of('int48_t') == $of('int48_be') || $of('int48_t') == $of('uint48_t'));
        self::assertInstanceOf(FieldArray::class, $of('int48_t')->new()->a);
    }

    public function testItCountsAndSorts(): void
    {
        $counted = Layout::parse('struct S { uint48_be size; char text[] __counted_by(size); };');
        self::assertSame("\0\0\0\0\0\2ab", $counted->encode(['text' => 'ab']));
        self::assertSame('ab', $counted->view("\0\0\0\0\0\2abc")->text);

        $rows = Layout::parse('struct S { int48_be key; };')->newArray();
        foreach ([256, -1, 2 ** 40, 1] as $key) {
            $rows[] = ['key' => $key];
        }
        $rows->sortBy('key');
        self::assertSame([-1, 1, 256, 2 ** 40], array_column($rows->toArray(), 'key'));
    }

    public function testWhatHasNoSuchTypeRefusesIt(): void
    {
        $rows = Layout::parse('struct S { uint48_t key; };')->newArray(1);
        self::assertThrows(\TypeError::class, fn () => $rows->column('key'), 'key is a 48-bit integer');
        $path = sys_get_temp_dir() . '/never-written.npy';
        self::assertThrows(\ValueError::class, fn () => Npy::save($path, $rows), 'S.key is a 48-bit integer');
        $bits = static fn () => Layout::parse('struct S { uint48_t a : 3; };');
        self::assertThrows(DeclarationException::class, $bits, 'bit-field of a type of 6 bytes');
    }

    public function testAHeaderCanGiveTheNamesItsOwnMeaning(): void
    {
        $layout = Layout::parse('typedef uint64_t uint48_be; typedef struct { char c[2]; } int48_t, sstring;
            struct S { uint48_be a; int48_t b; sstring c; int uint48_t; };');
        self::assertSame('uint64', $layout->fields()['a']['type']);
        self::assertSame([8, 2, 2, 4], array_column($layout->fields(), 'size'));
    }
}
