<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Endian;
use Packed\Layout;
use Packed\Schema;
use Packed\Target;
use Packed\Tests\Declarations\Oracle\Clang;
use Packed\Tests\Declarations\Oracle\Comparison;
use Packed\Tests\Support\AssertsFaults;
use PHPUnit\Framework\TestCase;

/** Each rule in which targets differ, and each case that is refused because a target's compilers do. */
final class PlacementTest extends TestCase
{
    use AssertsFaults;

    /** The members of a record, and its size on each target in the order of Target::cases(). */
    private const SIZES = [
        'char c; long n;' => [16, 16, 8, 8, 8, 8],
        'char c; void *p;' => [16, 16, 8, 8, 16, 8],
        'char c; double d[2];' => [24, 24, 20, 24, 24, 24],
        'char c; double d __attribute__((aligned(8)));' => [16, 16, 16, 16, 16, 16],
        'char c[_Alignof(long long)];' => [8, 8, 4, 8, 8, 8],
        'char c[__alignof__(long long)];' => [8, 8, 8, 8, 8, 8],
        'char c __attribute__((aligned));' => [16, 16, 16, 8, 16, 16],
        'long long whole : 64; char c;' => [16, 16, 12, 16, 16, 16],
        'char a : 4; short b : 4;' => [2, 2, 2, 2, 4, 4],
        'int a : 4; unsigned b : 4; char c;' => [4, 4, 4, 4, 8, 8],
        'char a; int : 0; char b;' => [5, 8, 5, 8, 2, 2],
        'char a : 1; int : 0; char b;' => [5, 8, 5, 8, 8, 8],
        'char a; int : 3;' => [2, 4, 2, 4, 8, 8],
        'char c; union { int bits : 3; };' => [8, 8, 8, 8, 5, 5],
        'struct __attribute__((packed)) { char c; int bits : 3; };' => [2, 2, 2, 2, 5, 5],
        'struct __attribute__((packed)) { char c; struct Aligned a; };' => [9, 9, 9, 9, 16, 16],
    ];

    public static function targets(): iterable
    {
        foreach (Target::cases() as $index => $target) {
            yield $target->name => [$target, $index];
        }
    }

    /** @dataProvider targets */
    public function testRules(Target $target, int $column): void
    {
        $source = "struct __attribute__((aligned(8))) Aligned { int n; };\n";
        $layouts = [];
        foreach (array_keys(self::SIZES) as $index => $members) {
            $source .= "struct S$index { $members };\n";
            $layouts["struct S$index"] = Layout::parse($source, target: $target);
            self::assertSame(self::SIZES[$members][$column], $layouts["struct S$index"]->size, $members);
        }
        self::assertSame([], Comparison::differences(new Clang($target), $source, $layouts));
    }

    public function testBigEndianUnitsFillFromTheirHighestBit(): void
    {
        $source = 'struct S { unsigned char a : 3; unsigned short b : 4, c : 9; void *p; };';
        $layout = Layout::parse($source, Endian::Big, Target::Windows32);

        self::assertSame('a00090180000002a', bin2hex($layout->encode(['a' => 5, 'b' => 9, 'c' => 3, 'p' => 42])));
    }

    /** The source of a `struct S`, the targets that refuse it, and why. */
    public static function refusals(): iterable
    {
        $windows = [Target::Windows64, Target::Windows32];
        $others = [Target::LinuxArm64, Target::Linux32, Target::Arm32, ...$windows];
        $lowered = 'typedef int Loose __attribute__((aligned(2)));';
        $weak = 'struct __attribute__((aligned(2))) Weak { int n; };';

        yield ['struct S { char c; int n : 3 __attribute__((aligned(2))); };', $others, 'bit-field with an explicit'];
        yield ["$lowered struct S { char c; Loose n : 20; };", $others, 'bit-field with an explicit'];
        yield ["$lowered struct S { char c; Loose n[2]; };", $windows, 'lowers the alignment 4 to 2'];
        yield ["$lowered struct S { char c[_Alignof(Loose)]; };", $windows, 'lowers the alignment 4 to 2'];
        yield [
            'typedef struct T Loose __attribute__((aligned(2))); struct T { int n; }; struct S { Loose t; };',
            $others,
            'lowers the alignment 4 to 2',
        ];
        yield ["$weak\n#pragma pack(1)\nstruct S { char c; struct Weak w; };", $windows, 'to 2 and Clang to 4'];
        yield [
            "$weak struct Outer { struct Weak w[2]; };\n#pragma pack(2)\nstruct S { char c; struct Outer o; };",
            $windows,
            'to 2 and Clang to 4',
        ];
        yield [
            'typedef int Wide __attribute__((aligned(16))); typedef Wide Less __attribute__((aligned(8)));
                struct S { Less n; };',
            $windows,
            'lowers the alignment 16 to 8',
        ];
        yield ['struct S { char c; __attribute__((packed)) struct { int n; }; };', $others, 'an anonymous member'];
        yield ['struct __attribute__((packed)) S; struct S { char c; int n; };', $others, 'earlier declaration'];
        yield [
            "struct S { char c;\n#pragma pack(1)\nint n; };",
            [Target::LinuxArm64, Target::Linux32, Target::Arm32],
            'changes within a record',
        ];
        yield ['struct S {};', $windows, 'a struct without data'];
        yield ['struct S { int n; union { char none[0]; }; };', $windows, 'a union without data'];
        yield [
            'struct S { char a[1u << 31], b[1u << 31]; };',
            [Target::Linux32, Target::Arm32, Target::Windows32],
            '4294967296 bytes is too large for a 32-bit target',
        ];
    }

    /** @dataProvider refusals */
    public function testRefusalFailsOnlyItsRecordOnItsTargets(string $source, array $refusing, string $reason): void
    {
        foreach (Target::cases() as $target) {
            $schema = Schema::parse("$source struct Other { struct S *s; char c; };", target: $target);
            self::assertSame(1, $schema->layout('Other')->fields()['c']['size']);
            if (in_array($target, $refusing, true)) {
                self::assertThrows(DeclarationException::class, fn () => $schema->layout('S'), $reason);
            } else {
                self::assertInstanceOf(Layout::class, $schema->layout('S'));
            }
        }
    }
}
