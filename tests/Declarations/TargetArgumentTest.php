<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\Endian;
use Packed\Layout;
use Packed\Schema;
use Packed\Target;
use PHPUnit\Framework\TestCase;

final class TargetArgumentTest extends TestCase
{
    private const SOURCE = 'struct S { long numbers[2]; };';

    public function testOneSourceIsLaidOutAnewForEachTarget(): void
    {
        $expected = [
            'Linux64' => 16, 'LinuxArm64' => 16, 'Linux32' => 8, 'Arm32' => 8, 'Windows64' => 8, 'Windows32' => 8,
        ];
        foreach (['parsed', 'cached'] as $round) {
            $sizes = [];
            foreach (Target::cases() as $target) {
                $sizes[$target->name] = Layout::parse(self::SOURCE, target: $target)->size;
                $schema = Schema::parse(self::SOURCE, Endian::Big, $target);
                self::assertSame($sizes[$target->name], $schema->layout('S')->size);
            }
            self::assertSame($expected, $sizes, $round);
            self::assertSame(16, Layout::parse(self::SOURCE, target: null)->size);
        }
    }

    public function testSchemasAreEqualOnlyForOneTarget(): void
    {
        $linux = Schema::parse(self::SOURCE, target: Target::Linux64);

        self::assertTrue($linux == Schema::parse(self::SOURCE));
        self::assertTrue(Schema::parse(self::SOURCE) == $linux);
        self::assertFalse($linux == Schema::parse(self::SOURCE, target: Target::LinuxArm64));
        self::assertFalse($linux == Schema::parse(self::SOURCE, Endian::Big));
    }

    public function testATargetIsACaseOfTheEnum(): void
    {
        $this->expectException(\TypeError::class);
        $this->expectExceptionMessage('Argument #3 ($target) must be of type ?Packed\Target, string given');
        Schema::parse(self::SOURCE, target: 'windows64');
    }

    public function testTheCacheTellsNoTargetFromLinux64(): void
    {
        $source = "\n#ifdef _MSC_VER\n#pragma pack(1)\n#endif\n" . self::SOURCE;
        foreach (['parsed', 'cached'] as $round) {
            $warnings = Schema::parse($source)->warnings();
            self::assertSame([['line', 'message']], array_map(array_keys(...), $warnings), $round);
            self::assertSame(2, $warnings[0]['line']);
            self::assertStringContainsString('_MSC_VER', $warnings[0]['message']);
            self::assertSame([], Schema::parse($source, target: Target::Linux64)->warnings(), $round);
        }
    }

    public function testPlainSourceHasNoWarnings(): void
    {
        self::assertSame([], Schema::parse(self::SOURCE)->warnings());
    }
}
