<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\BoundsException;
use Packed\Float16Array;
use Packed\Float32Array;
use Packed\Float64Array;
use Packed\Int32Array;
use Packed\Int8Array;
use Packed\LengthError;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\ScalarType;
use Packed\Uint64Array;
use PHPUnit\Framework\TestCase;

final class FaultsTest extends TestCase
{
    use AssertsFaults;

    public static function badCalls(): array
    {
        return [
            ['fill', [128], \ValueError::class, '-128 to 127, 128 given'],
            ['fill', [[]], \TypeError::class, 'array given'],
            ['add', [28], \ValueError::class, 'Int8Array[2] cannot hold 100 + 28'],
            ['subtract', [127], \ValueError::class, 'Int8Array[1] cannot hold -2 - 127'],
            ['multiply', [Uint64Array::from([1, -1, 1])], \ValueError::class, '-2 * 18446744073709551615'],
            ['add', [Float64Array::from([1, 1, 0.5])], \ValueError::class, '0.5 given'],
            ['add', [new Int8Array(2)], \ValueError::class, 'must have 3 elements like this array, 2 given'],
            ['add', [[1, 2, 3]], \TypeError::class, 'array given'],
            ['add', ['1'], \TypeError::class, 'string given'],
            ['add', [null], \TypeError::class, 'null given'],
            ['dot', [new Int8Array(4)], \ValueError::class, 'must have 3 elements like this array, 4 given'],
            ['dotRows', [new Int32Array(3)], \TypeError::class, 'must hold int8 or floats for rows of int8, int32'],
            ['copyFrom', [new Int8Array(2), 2], BoundsException::class, '2 elements to offset 2'],
            ['copyFrom', [new Int8Array(1), -1], BoundsException::class, 'offset -1'],
            ['copyFrom', [new Int8Array(1), PHP_INT_MAX], BoundsException::class, 'offset ' . PHP_INT_MAX],
            ['take', [Int8Array::from([0, -1])], BoundsException::class, 'Index -1 is outside'],
            ['take', [Uint64Array::from([1 << 32])], BoundsException::class, 'Index 4294967296 is outside'],
            ['take', [new Float32Array(1)], \TypeError::class, 'must hold integers'],
            ['topK', [-1], LengthError::class, 'at least 0, -1 given'],
            ['indexOf', [1, 4], BoundsException::class, 'Index 4 is outside'],
            ['indexOf', [1, -1], BoundsException::class, 'Index -1 is outside'],
        ];
    }

    /** @dataProvider badCalls */
    public function testABadCallChangesNothing(string $method, array $arguments, string $class, string $fact): void
    {
        $array = Int8Array::from([1, -2, 100]);
        self::assertThrows($class, static fn () => $array->$method(...$arguments), $fact);
        self::assertSame([1, -2, 100], $array->toArray());
    }

    /** @dataProvider \Packed\Tests\Support\ScalarType::all */
    public function testAnOverflowInTheLastBlockChangesNothing(ScalarType $type): void
    {
        $array = $type->zeros(20000);
        $array->fill(1);
        $array[19999] = $type->isFloat ? -$type->samples()[0] : ($type->name === 'uint64' ? -1 : $type->max());
        $before = $array->toBytes();
        self::assertThrows(\ValueError::class, static fn () => $array->multiply(2), '[19999]', $type->name);
        self::assertSame($before, $array->toBytes());
    }

    public function testRowsMustBeWholeAndTheirDotsFit(): void
    {
        $matrix = new Float16Array(6);
        $matrix->fill(60000);
        self::assertThrows(\ValueError::class, static fn () => $matrix->dotRows(new Float32Array(4)), 6, 'rows of 4');
        self::assertThrows(\ValueError::class, static fn () => $matrix->dotRows(new Float32Array(0)), 'rows of 0');
        self::assertThrows(\ValueError::class, static fn () => $matrix->dotRows(Float32Array::from([3e38])), '[0]');
    }

    public function testRowsOfIntegersAreInt8AndTheirDotsFit(): void
    {
        $wide = new Int32Array(3);
        self::assertThrows(\TypeError::class, static fn () => $wide->dotRows($wide), 'floats or of int8');
        $long = new Int8Array(1 << 17);
        $long->fill(-128);
        self::assertThrows(\ValueError::class, static fn () => $long->dotRows($long), '[0]');
        self::assertSame([(1 << 31) - (1 << 14)], $long->window(1)->dotRows($long->window(1))->toArray());
    }

    public function testAViewOfAStringIsReadOnly(): void
    {
        $bytes = pack('V*', 3, 1, 2);
        $view = Int32Array::view($bytes);
        foreach (self::changes() as $method => $arguments) {
            self::assertThrows(\Error::class, static fn () => $view->$method(...$arguments), 'read-only');
        }
        self::assertSame([1 => 3, 1, 2], unpack('V*', $bytes));
    }

    public function testAViewWhoseBytesAreGoneThrows(): void
    {
        $owner = new Float32Array(100);
        $view = $owner->window(97);
        $owner->resize(99);
        $three = [new Int8Array(3)];
        $questions = [
            'sum' => [], 'min' => [], 'max' => [], 'argsort' => [], 'topK' => [1], 'indexOf' => [1],
            'lowerBound' => [1], 'upperBound' => [1], 'dot' => $three, 'dotRows' => $three, 'take' => $three,
        ];
        foreach (self::changes() + $questions as $method => $arguments) {
            self::assertThrows(BoundsException::class, static fn () => $view->$method(...$arguments), 'gone');
        }
        foreach (['add', 'subtract', 'multiply', 'copyFrom', 'dot', 'dotRows', 'take'] as $method) {
            self::assertThrows(BoundsException::class, static fn () => (new Float32Array(3))->$method($view), 'gone');
        }
    }

    private static function changes(): array
    {
        return [
            'fill' => [1], 'copyFrom' => [new Int8Array(3)], 'reverse' => [], 'sort' => [],
            'add' => [1], 'subtract' => [1], 'multiply' => [new Int8Array(3)],
        ];
    }

    public function testAnOperandIsToldWhatItMustBe(): void
    {
        $numbers = Int32Array::from([2]);
        $cases = [
            ['multiply', [0.5], 'The operand must be a whole number, 0.5 given'],
            ['add', [1e30], 'The operand must be from ' . PHP_INT_MIN . ' to ' . PHP_INT_MAX . ', 1.0E+30 given'],
            ['subtract', [Float32Array::from([0.5])], 'Element $operand[0] must be a whole number, 0.5 given'],
            ['atomicAdd', [0, 0.5], '$delta must be a whole number, 0.5 given'],
            ['fill', [0.5], 'Int32Array holds whole numbers, 0.5 given'],
        ];
        foreach ($cases as [$name, $arguments, $message]) {
            // Through reflection the call is not strict.
            $method = new \ReflectionMethod($numbers, $name);
            self::assertThrows(\ValueError::class, fn () => $method->invokeArgs($numbers, $arguments), $message);
        }
    }
}
