<?php

declare(strict_types=1);

namespace Packed\Bench\BulkSearch;

use Packed\Bench\Bulk;
use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\NumPy;
use Packed\Bench\Suite;
use Packed\Float32Array;

const ROWS = 5000;
const WIDTH = 384;
const BEST = 10;

function suite(): Suite
{
    $floats = static fn () => [Bulk::floats(ROWS * WIDTH, 1), Bulk::floats(WIDTH, 2)];
    $arrays = static function () use ($floats): array {
        [$matrix, $query] = $floats();
        return [array_chunk($matrix->toArray(), WIDTH), $query->toArray()];
    };

    // The checksum is the scores, as peers may break a tie between rows differently.
    return new Suite('Top 10 of 5,000 x 384 float32 by dot product', ROWS * WIDTH, [
        Bulk::memcpy(ROWS * WIDTH, 4),
        new Loop('plain PHP', plain(...), $arrays, slow: true),
        new NumPy('search', [ROWS, WIDTH, BEST]),
        new Loop('packed', packed(...), $floats),
    ], [
        Goal::speedup(20, over: 'plain PHP'),
        Goal::speedup(0.8, over: NumPy::NAME),
    ], checksum: static fn (array $best) => array_map(intval(...), array_values($best)));
}

/**
 * @param array{list<list<float>>, list<float>} $data
 * @return array<int, float> the score, by row
 */
function plain(array $data): array
{
    [$rows, $query] = $data;
    $width = count($query);
    $scores = [];
    foreach ($rows as $row) {
        $score = 0.0;
        for ($i = 0; $i < $width; $i++) {
            $score += $row[$i] * $query[$i];
        }
        $scores[] = $score;
    }
    arsort($scores);
    return array_slice($scores, 0, BEST, preserve_keys: true);
}

/**
 * @param array{Float32Array, Float32Array} $data
 * @return array<int, int|float> the score, by row
 */
function packed(array $data): array
{
    return $data[0]->dotRows($data[1])->topK(BEST);
}
