<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

/** @group pyarrow */
final class SalesTest extends ExampleTestCase
{
    private const EXAMPLE = __DIR__ . '/../../examples/sales';

    public function testAnswersFromWhatPandasWrote(): void
    {
        $command = [getenv('PACKED_ARROW_PYTHON'), self::EXAMPLE . '/export.py', self::EXAMPLE . '/sales.csv', 't'];
        $this->shell('env -u LD_PRELOAD ' . implode(' ', array_map(escapeshellarg(...), $command)));
        $ask = fn (string ...$customers) => json_decode(
            self::example('sales/query', "$this->folder/t", ...$customers)->stdout,
            true,
        );

        self::assertSame([
            'north' => ['cents' => 1990, 'unpriced' => 1, 'customers' => 1],
            'south' => ['cents' => 849, 'unpriced' => 0, 'customers' => 2],
            'NA' => ['cents' => 1790, 'unpriced' => 0, 'customers' => 0],
            '' => ['cents' => 1250, 'unpriced' => 0, 'customers' => 1],
        ], $ask());
        self::assertSame([
            17 => ['products' => ['Lamp', 'Sofa', 'Bulb'], 'cents' => 2339],
            0 => ['products' => [], 'cents' => 0],
        ], $ask('17', '0'));
    }

    public function testRefusesAnotherFile(): void
    {
        $result = self::example('sales/query', self::EXAMPLE . '/sales.csv');
        $this->assertOutcome(1, '', "%s: it is neither an Arrow file nor an Arrow stream\n", $result);
    }
}
