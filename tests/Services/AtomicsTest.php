<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\LengthError;
use Packed\{BoundsException, Buffer, Endian, Float64Array, Int16Array, Int32Array, Int64Array, Uint32Array};
use Packed\Tests\Support\AssertsFaults;

final class AtomicsTest extends FileTestCase
{
    use AssertsFaults;

    public function testFourProcessesLoseNoUpdate(): void
    {
        $path = $this->file('counter', "\0\0\0\0");
        $output = $this->outputOf(<<<'PHP'
            $shared = Packed\Int64Array::view(Buffer::shared(16));
            for ($child = 0; $child < 4; $child++) {
                if (pcntl_fork() === 0) {
                    $mapped = Packed\Uint32Array::view(Buffer::map('counter', true), endian: Packed\Endian::Big);
                    for ($i = 0; $i < 100_000; $i++) {
                        $shared->atomicAdd(0, 1);
                        $mapped->atomicAdd(0, 1);
                        while (!$shared->compareExchange(1, $seen = $shared[1], $seen - 1));
                    }
                    exit;
                }
            }
            while (pcntl_wait($status) > 0);
            echo json_encode($shared);
            PHP);
        self::assertSame(['[400000,-400000]', pack('N', 400_000)], [$output, file_get_contents($path)]);
    }

    public function testResults(): void
    {
        $array = Int32Array::view(Buffer::fromBytes(pack('N', 5)), endian: Endian::Big);
        self::assertSame([5, -2], [$array->atomicAdd(0, -7), $array[0]]);
        self::assertSame([false, -2], [$array->compareExchange(0, 5, 9), $array[0]]);
        self::assertSame([true, 9], [$array->compareExchange(0, -2, 9), $array[0]]);
    }

    public function testRefusalsChangeNothing(): void
    {
        [$small, $large] = [Uint32Array::from([1]), Int64Array::from([PHP_INT_MAX])];
        self::assertThrows(\ValueError::class, fn () => $small->atomicAdd(0, -2), '1 + -2');
        self::assertThrows(\ValueError::class, fn () => $large->atomicAdd(0, 1), PHP_INT_MAX);
        self::assertThrows(\ValueError::class, fn () => $small->compareExchange(0, 1, -1));
        self::assertThrows(BoundsException::class, fn () => $small->atomicAdd(-1, 1));
        self::assertSame([1, PHP_INT_MAX], [$small[0], $large[0]]);
        self::assertThrows(\TypeError::class, fn () => (new Int16Array(1))->atomicAdd(0, 1), 'int16');
        self::assertThrows(\TypeError::class, fn () => (new Float64Array(1))->atomicAdd(0, 1), 'float64');
        self::assertThrows(\ValueError::class, fn () => Int32Array::view(new Buffer(5), 1)->atomicAdd(0, 1), 'aligned');
        self::assertThrows(\Error::class, fn () => Int32Array::view('abcd')->atomicAdd(0, 1), 'read-only');
        self::assertThrows(LengthError::class, fn () => Buffer::shared(-1));
    }
}
