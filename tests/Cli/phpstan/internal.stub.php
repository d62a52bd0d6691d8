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
