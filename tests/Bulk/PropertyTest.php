<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\Endian;
use Packed\Tests\Support\Dice;
use Packed\Tests\Support\ScalarType;
use PHPUnit\Framework\TestCase;

/**
 * Random calls agree with the reference, and give the same bits at every CPU level. PACKED_SEED varies them.
 *
 * @group arm64
 */
final class PropertyTest extends TestCase
{
    public static function families(): iterable
    {
        foreach (['reductions', 'arithmetic', 'overlaps', 'moves', 'searches'] as $family) {
            yield $family => [$family, 20];
        }
        yield 'sortPatterns' => ['sortPatterns', 1];
    }

    /** @dataProvider families */
    public function testEveryLevelAgreesWithTheReference(string $family, int $rounds): void
    {
        $inputs = new Inputs(Dice::named($family));
        $types = array_column(iterator_to_array(ScalarType::all()), 0);
        $calls = [];
        foreach ($types as $type) {
            // Every other type is a partner once; the remaining rounds pair the type with itself.
            $shift = $inputs->dice->between(0, $rounds);
            for ($round = 0; $round < $rounds; $round++) {
                $other = $types[($round + $shift) % $rounds] ?? $type;
                array_push($calls, ...Calls::$family($inputs, $type, $inputs->length($type, $round), $other));
            }
        }
        $levels = Levels::runLower($calls);
        foreach ($calls as $i => $call) {
            [$result, $memory] = $call->run();
            self::assertAgrees($call, $result, $memory);
            $digest = Levels::digest([$result, $memory]);
            foreach ($levels as $level => $digests) {
                self::assertSame($digest, $digests[$i], "$call differs at $level");
            }
        }
    }

    public function testTotalsOfDifferingNansAreTheSameAtEveryLevel(): void
    {
        $dice = Dice::named('NaN');
        $nan = static fn () => 0x7ff8 << 48 | $dice->between(0, 1 << 50) | $dice->between(0, 1) << 63;
        $memory = pack('P*', ...array_map($nan, range(1, 2000)));
        $at = static fn ($offset) => new Place(new ScalarType('float64'), $offset, 999, 8, Endian::Little);
        foreach ([new Call($memory, $at(0), 'sum'), new Call($memory, $at(0), 'dot', [$at(8000)])] as $call) {
            $outcome = $call->run();
            self::assertNan($outcome[0]);
            foreach (Levels::runLower([$call]) as $level => [$digest]) {
                self::assertSame(Levels::digest($outcome), $digest, "$call differs at $level");
            }
        }
    }

    private static function assertAgrees(Call $call, mixed $result, string $memory): void
    {
        $reference = new Reference($call);
        $expected = $reference->result;
        if (isset($expected['thrown'])) {
            self::assertSame($expected['thrown'], $result['thrown'] ?? null, "$call");
            self::assertStringContainsString($expected['message'], $result['message'], "$call");
        } elseif (is_float($expected) && is_finite($expected) && $reference->tolerance > 0) {
            self::assertIsFloat($result, "$call");
            // Not assertLessThanOrEqual(): PHPUnit 9 casts its bound to int, which warns on PHP 8.5 if it is huge.
            self::assertTrue(abs($result - $expected) <= $reference->tolerance, "$call gives $result, not $expected");
        } else {
            // As text, which tells the zeros apart and takes NaN for NaN.
            self::assertSame(serialize($expected), serialize($result), "$call");
        }
        $target = $call->target;
        $nans = array_filter($reference->written, 'is_nan');
        if ($nans) {
            // Which NaN comes out is not specified.
            $memory = $target->write($memory, array_intersect_key($target->read($memory), $nans));
        }
        $same = strspn($memory ^ $target->write($call->memory, $reference->written), "\0");
        self::assertSame(strlen($memory), $same, "$call leaves a wrong byte");
    }
}
