<?php

/**
 * Prints the ten rows of a matrix that have the largest dot product with a query: index, then score.
 * For embeddings of length 1, the score is the cosine similarity.
 *
 * Usage: scripts/php examples/embedding-search.php MATRIX QUERY
 * Both files hold little-endian float32, as NumPy's tofile() writes them. A row is as long as the query.
 */

declare(strict_types=1);

namespace Packed\Examples\EmbeddingSearch;

use Packed\Float32Array;
use RuntimeException;

use function Packed\Examples\{readInput, run, usage};

require __DIR__ . '/support.php';

const RESULTS = 10;

function readFloats(string $path): Float32Array
{
    $floats = Float32Array::view(readInput($path));
    if (count($floats) === 0) {
        throw new RuntimeException('the file is empty');
    }
    // A NaN would rank above every real match.
    if (!is_finite($floats->sum())) {
        throw new RuntimeException('the file holds an infinity or a NaN');
    }
    return $floats;
}

function printBest(Float32Array $matrix, Float32Array $query): void
{
    $scores = $matrix->dotRows($query);
    foreach ($scores->topK(min(RESULTS, count($scores))) as $row => $score) {
        printf("%d %.6f\n", $row, $score);
    }
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (count($arguments) !== 2 || str_starts_with($arguments[0], '-')) {
        return usage('embedding-search.php MATRIX QUERY');
    }
    [$matrixPath, $queryPath] = $arguments;
    $query = new Float32Array();
    // Two steps, so that a fault names the file that has it.
    return run($queryPath, static fn () => $query->extend(readFloats($queryPath)))
        ?: run($matrixPath, static fn () => printBest(readFloats($matrixPath), $query));
}

exit(main(array_slice($argv ?? [], 1)));
