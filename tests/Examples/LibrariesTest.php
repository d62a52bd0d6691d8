<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

use Packed\Float32Array;
use Packed\Npy;

final class LibrariesTest extends ExampleTestCase
{
    public function testACompressedFileComesBackWhole(): void
    {
        foreach (['', str_repeat('packed ', 100_000)] as $contents) {
            $output = "$this->folder/output";
            $this->assertOutcome(0, '', '', self::example('compress', $this->file('input', $contents), $output));
            $this->assertSame($contents, gzuncompress(file_get_contents($output)));
            $this->assertLessThan(2000, filesize($output));
        }
        $this->assertOutcome(1, '', "%sit is a directory\n", self::example('compress', $this->folder, $output));
    }

    public function testBlasAgreesWithPlainPhp(): void
    {
        [$left, $right] = [array_chunk(range(1, 15), 5), array_chunk(range(-10, 9), 4)];
        $expected = [];
        foreach ($left as $row) {
            foreach (array_map(null, ...$right) as $column) {
                $expected[] = (float) array_sum(array_map(static fn ($a, $b) => $a * $b, $row, $column));
            }
        }
        $paths = ["$this->folder/left.npy", "$this->folder/right.npy", "$this->folder/product.npy"];
        Npy::save($paths[0], Float32Array::from(array_merge(...$left)), [3, 5]);
        Npy::save($paths[1], Float32Array::from(array_merge(...$right)), [5, 4]);

        $this->assertOutcome(0, '', '', self::example('matrix-multiply', ...$paths));
        $product = Npy::open($paths[2]);
        $this->assertSame([[3, 4], $expected], [$product->shape, $product->data->toArray()]);

        $mismatch = self::example('matrix-multiply', $paths[0], $paths[0], $paths[2]);
        $this->assertOutcome(1, '', "%s5 columns do not match the 3 rows%s\n", $mismatch);
    }
}
