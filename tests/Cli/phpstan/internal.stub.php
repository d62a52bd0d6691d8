<?php

// What the command calls in the extension beyond the public API in stubs/. Only PHPStan reads this.

namespace Packed\Internal;

function accelerator_status(): string
{
}

/**
 * @return list<array{ir: string, code: string, target: string}>
 * @phpstan-impure
 */
function compiled_code(): array
{
}

/**
 * @return array{refusal: string, line: int}|array{
 *     module: string,
 *     errors: array<int, array{string, int, bool}>,
 *     functions: list<array{
 *         name: string,
 *         result: string,
 *         parameters: list<array{name: string, type: string, default: int|float|bool|string|null, changes: bool}>,
 *     }>,
 * }
 */
function export_wasm(string $source): array
{
}
