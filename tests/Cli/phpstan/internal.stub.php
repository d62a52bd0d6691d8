<?php

// What the command calls in the extension beyond the public API in stubs/. Only PHPStan reads this.

namespace Packed\Internal;

function accelerator_status(): string
{
}

/**
 * @return list<string>
 * @phpstan-impure
 */
function compiled_ir(): array
{
}
