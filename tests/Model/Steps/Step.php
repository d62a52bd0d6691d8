<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

/** Marks a method as a kind of step. Its parameters are drawn from the pool by their types. */
#[\Attribute(\Attribute::TARGET_METHOD)]
final class Step
{
    public function __construct(public readonly int $weight, public readonly bool $canThrow = true)
    {
    }
}
