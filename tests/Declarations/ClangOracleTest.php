<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations;

use Packed\DeclarationException;
use Packed\Layout;
use Packed\Schema;
use Packed\Target;
use Packed\Tests\Declarations\Oracle\Clang;
use Packed\Tests\Declarations\Oracle\Comparison;
use Packed\Tests\Declarations\Oracle\TargetGenerator;
use Packed\Tests\Support\Dice;
use PHPUnit\Framework\TestCase;

/**
 * PACKED_SEED chooses other records.
 *
 * @group oracles
 */
final class ClangOracleTest extends TestCase
{
    private const SAMPLES = 300;
    private const DISAGREEMENTS = '/compilers of this target disagree|MSVC aligns this packed member|without data/';

    public static function targets(): iterable
    {
        foreach (Target::cases() as $target) {
            yield $target->name => [$target];
        }
    }

    /** @dataProvider targets */
    public function testRandomRecordsMatchClang(Target $target): void
    {
        $generator = new TargetGenerator(Dice::named($target->name), $target);
        [$sources, $layouts] = [[], []];
        for ($i = 0; $i < self::SAMPLES; $i++) {
            [$source, $names] = $generator->sample();
            try {
                $accepted = array_map(Schema::parse($source, target: $target)->layout(...), $names);
            } catch (DeclarationException $refusal) {
                self::assertMatchesRegularExpression(self::DISAGREEMENTS, $refusal->getMessage(), $source);
                continue;
            }
            // Comparing restored layouts puts descriptors to the same test.
            $restored = unserialize(serialize($accepted));
            self::assertTrue($restored == $accepted, $source);
            $layouts += array_combine($names, $restored);
            $sources += array_fill_keys($names, $source);
        }

        $distinct = array_unique($sources);
        self::assertGreaterThan(0.75 * self::SAMPLES, count($distinct));
        $differences = Comparison::differences(new Clang($target), implode('', $distinct), $layouts);
        self::assertSame([], array_slice($differences, 0, 1), $sources[array_key_first($differences) ?? ''] ?? '');
    }

    public function testArmEnumsMatchClangAtEitherSetting(): void
    {
        $source = '';
        foreach (['0', '-1', '255', '256', '-129', '65535', '65536', '1LL << 40'] as $i => $value) {
            $source .= "enum E$i { K$i = $value }; struct S$i { char c; enum E$i one, two[2]; };\n";
        }
        foreach ([1 => '-fshort-enums', 4 => '-fno-short-enums'] as $width => $option) {
            $schema = Schema::parse("#define __ARM_SIZEOF_MINIMAL_ENUM $width\n$source", target: Target::Arm32);
            $layouts = array_map($schema->layout(...), $schema->names());
            $layouts = array_combine(preg_filter('/^/', 'struct ', $schema->names()), $layouts);
            self::assertSame([], Comparison::differences(new Clang(Target::Arm32, [$option]), $source, $layouts));
        }
    }

    public function testTheComparisonTellsTargetsApart(): void
    {
        $source = 'struct S { char c; long n; char low : 4; short high : 4; };';
        $layouts = ['struct S' => Layout::parse($source, target: Target::Arm32)];

        self::assertSame(['struct S' => [
            '[bit, width] of high is [80,4], not [68,4]',
            '(__typeof__(((struct S *) 0)->c)) -1 < (__typeof__(((struct S *) 0)->c)) 0 is 1, not 0',
            '(const struct S) {.low = -1}.low < 0 is 1, not 0',
        ]], Comparison::differences(new Clang(Target::Windows32), $source, $layouts));
    }
}
