<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

use Packed\Tests\Support\PhpResult;
use Random\Engine\Mt19937;
use Random\Randomizer;

final class EmbeddingSearchTest extends ExampleTestCase
{
    /**
     * @testWith [500, 384]
     *           [200, 1]
     *           [3, 37]
     */
    public function testItAgreesWithPlainPhp(int $rows, int $length): void
    {
        // Sixty-fourths keep every score exact in float32, and make ties.
        $random = new Randomizer(new Mt19937($rows));
        $vector = static fn () => array_map(static fn () => $random->getInt(-64, 64) / 64, range(1, $length));
        $query = $vector();
        $matrix = array_map($vector, range(1, $rows));
        $dot = static fn ($row) => array_sum(array_map(static fn ($a, $b) => $a * $b, $row, $query));
        $scores = array_map($dot, $matrix);
        arsort($scores);
        $expected = '';
        foreach (array_slice($scores, 0, 10, preserve_keys: true) as $row => $score) {
            $expected .= sprintf("%d %.6f\n", $row, $score);
        }

        $result = $this->search(pack('g*', ...array_merge(...$matrix)), pack('g*', ...$query));
        $this->assertOutcome(0, $expected, '', $result);
    }

    public function testABadFileIsExplained(): void
    {
        $pair = pack('g*', 1, 2);

        $this->assertOutcome(1, '', "%s/query: the file is empty\n", $this->search($pair, ''));
        $this->assertOutcome(1, '', "%s/query: %S7%s\n", $this->search($pair, '1234567'));
        $this->assertOutcome(1, '', "%s/matrix: %S3%s2%S\n", $this->search(pack('g*', 1, 2, 3), $pair));
        $withNan = $this->search(pack('g*', 1, NAN), $pair);
        $this->assertOutcome(1, '', "%s/matrix: the file holds an infinity or a NaN\n", $withNan);
        $this->assertOutcome(2, '', "Usage: embedding-search.php MATRIX QUERY\n", self::example('embedding-search'));
    }

    private function search(string $matrix, string $query): PhpResult
    {
        return self::example('embedding-search', $this->file('matrix', $matrix), $this->file('query', $query));
    }
}
