<?php

/**
 * Multiplies two matrices of float32 with BLAS. The operands go to C straight from their mapped files.
 *
 * Usage: scripts/php examples/matrix-multiply.php LEFT.npy RIGHT.npy PRODUCT.npy
 */

declare(strict_types=1);

namespace Packed\Examples\MatrixMultiply;

use Packed\{Float32Array, Library, Npy};
use RuntimeException;

use function Packed\Examples\{run, usage};

require __DIR__ . '/support.php';

const CBLAS = <<<'C'
    enum CBLAS_LAYOUT { CblasRowMajor = 101 };
    enum CBLAS_TRANSPOSE { CblasNoTrans = 111 };
    void cblas_sgemm(enum CBLAS_LAYOUT layout, enum CBLAS_TRANSPOSE transA, enum CBLAS_TRANSPOSE transB,
                     int m, int n, int k, float alpha, const float *a, int lda, const float *b, int ldb,
                     float beta, float *c, int ldc);
    C;

function openMatrix(string $path): Npy
{
    $matrix = Npy::open($path);
    // C trusts the sizes that it is given, so they are checked here.
    if (!$matrix->data instanceof Float32Array || count($matrix->shape) !== 2 || count($matrix->data) === 0) {
        throw new RuntimeException('each operand must be a matrix of float32 that is not empty');
    }
    return $matrix;
}

function multiply(Npy $left, Npy $right, string $productPath): void
{
    [$m, $k] = $left->shape;
    [$rightRows, $n] = $right->shape;
    if ($rightRows !== $k) {
        throw new RuntimeException("its $k columns do not match the $rightRows rows of the right operand");
    }
    $blas = Library::open('libblas.so.3', CBLAS);
    $rowMajor = Library::schemaOf($blas)->constant('CblasRowMajor');
    $asIs = Library::schemaOf($blas)->constant('CblasNoTrans');

    $product = new Float32Array($m * $n);
    $blas->cblas_sgemm($rowMajor, $asIs, $asIs, $m, $n, $k, 1, $left->data, $k, $right->data, $n, 0, $product, $n);
    Npy::save($productPath, $product, [$m, $n]);
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (count($arguments) !== 3 || str_starts_with($arguments[0], '-')) {
        return usage('matrix-multiply.php LEFT.npy RIGHT.npy PRODUCT.npy');
    }
    [$left, $right, $product] = $arguments;
    return run($left, static fn () => multiply(openMatrix($left), openMatrix($right), $product));
}

exit(main(array_slice($argv ?? [], 1)));
