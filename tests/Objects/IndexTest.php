<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\BoundsException;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Meddler;
use PHPUnit\Framework\TestCase;

final class IndexTest extends TestCase
{
    use AssertsFaults;

    private static function assertRefuses(object $sequence, mixed $index, string $fault, string|int ...$facts): void
    {
        $before = json_encode($sequence);
        self::assertThrows($fault, fn () => $sequence[$index], ...$facts);
        self::assertThrows($fault, fn () => $sequence[$index] = $sequence[0], ...$facts);
        self::assertThrows($fault, fn () => $sequence[$index]++);
        self::assertFalse(isset($sequence[$index]));
        self::assertTrue(empty($sequence[$index]));
        self::assertSame('none', $sequence[$index] ?? 'none');
        self::assertSame($before, json_encode($sequence));
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::sequences */
    public function testAnIndexOutsideThrows(\Closure $make): void
    {
        foreach ([-1, 3, '3', '-1', 1 << 32, 1 << 62, PHP_INT_MAX, PHP_INT_MIN] as $index) {
            self::assertRefuses($make(), $index, BoundsException::class, $index, 3);
        }
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::sequences */
    public function testOtherIndexTypesThrow(\Closure $make): void
    {
        $strings = ['', 'one', '1.0', '1 apple', "1\0", '99999999999999999999'];
        foreach ([...$strings, 1.0, 1.5, true, false, null, [], new Meddler('1', fn () => 0), STDIN] as $index) {
            self::assertRefuses($make(), $index, \TypeError::class);
        }
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::numbers */
    public function testAnIntegerStringIsAnIndex(\Closure $make): void
    {
        $numbers = $make();
        $index = '2';
        $numbers['0'] = 7;
        $numbers[$index]++;
        $numbers['1'] += 3;
        self::assertSame([7, 5, 4, true], [$numbers[0], $numbers['1'], $numbers[$index], isset($numbers[$index])]);
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::numbers */
    public function testIssetAndEmptyLookAtTheValue(\Closure $make): void
    {
        $numbers = $make();
        $numbers[0] = 0;
        $numbers[0] ??= 9;
        self::assertSame([true, true, 0], [isset($numbers[0]), empty($numbers[0]), $numbers[0] ?? 9]);
        self::assertSame([false, false], [empty($numbers[1]), isset($numbers[1][0])]);
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::numbers */
    public function testIncrementsWorkInAnyExpression(\Closure $make): void
    {
        $numbers = $make();
        $holder = (object) ['all' => [$numbers]];
        $i = 0;
        $numbers[$i++]++;
        $holder->all[0][1]++;
        $numbers[$numbers[0]--]++;
        self::assertSame([1, 3, 4], [...$numbers]);
        self::assertSame(4, $numbers[0]++ + ++$numbers[0]);
        self::assertSame([4, 2], [max($numbers[2]--, 0), $numbers[--$numbers[1]] - 1]);
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::numbers */
    public function testCompoundAssignmentAndDestructuring(\Closure $make): void
    {
        $numbers = $make();
        [$numbers[0], $numbers[2]] = [$numbers[2], $numbers[0]];
        $numbers[0] <<= 2;
        $numbers[1] **= 3;
        $numbers[2] ^= 5;
        [$first, , $last] = $numbers;
        self::assertSame([12, 8, 4], [$first, $numbers[1], $last]);
        self::assertThrows(BoundsException::class, fn () => [3 => $missing] = $numbers);
        self::assertThrows(\DivisionByZeroError::class, fn () => $numbers[0] %= 0);
        self::assertThrows(\TypeError::class, fn () => $numbers[0] /= 5);
        self::assertSame(12, $numbers[0]);
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::sequences */
    public function testElementsCannotBeUnsetOrReferenced(\Closure $make): void
    {
        $sequence = $make();
        $byReference = fn (&$value) => $value = 9;
        $other = 9;
        $misuses = [
            'unset' => function () use ($sequence) {
                unset($sequence[0]);
            },
            'foreach' => function () use ($sequence) {
                foreach ($sequence as &$value) {
                    $value = 9;
                }
            },
            'take' => fn () => $reference = &$sequence[0],
            'bind' => fn () => $sequence[0] = &$other,
            'append' => fn () => $reference = &$sequence[],
            'array' => fn () => [&$sequence[0]],
            'list' => function () use ($sequence) {
                [&$reference] = $sequence;
            },
            'argument' => fn () => $byReference($sequence[0]),
            'return' => fn &() => $sequence[0],
        ];
        foreach ($misuses as $name => $misuse) {
            self::assertThrows(\Error::class, $misuse);
            self::assertSame(json_encode($make()), json_encode($sequence), $name);
        }
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::numbers */
    public function testANumberIsNotAContainer(\Closure $make): void
    {
        $numbers = $make();
        self::assertThrows(\Error::class, fn () => $numbers[0][0] = 9);
        self::assertThrows(\Error::class, fn () => $numbers[0][0]++);
        self::assertThrows(\Error::class, fn () => $numbers[0]->field = 9);
        self::assertThrows(\Error::class, fn () => $numbers[][] = 9);
        self::assertSame([1, 2, 3], [...$numbers]);
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::numbers */
    public function testAnElementIsPassedByValueToAFunctionFoundLate(\Closure $make): void
    {
        $function = 'abs';
        self::assertSame(2, $function($make()[1]));
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::numbers */
    public function testReferencesAreFollowed(\Closure $make): void
    {
        [$numbers, $index, $value] = [$make(), 1, 8];
        $references = [&$numbers, &$index, &$value];
        $numbers[$index] = $value;
        $numbers[$index] += $value;
        $numbers[$index]++;
        self::assertSame([17, true, 17], [$numbers[$index], isset($numbers[$index]), $numbers[$index] ?? 0]);
        self::assertSame([1, 8], array_slice($references, 1));
    }
}
