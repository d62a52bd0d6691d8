<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Generator;

use PhpToken;

/** One generated function, and where it stands. */
final class Site
{
    public function __construct(
        public readonly Shape $shape,
        public readonly Scope $scope,
        public readonly string $file,
        public readonly int $line,
        public readonly string $code,
    ) {
    }

    public function lines(): array
    {
        return range($this->line, $this->line + substr_count($this->code, "\n"));
    }

    /** Whether a substr() that is resolved at compile time stands in the arguments of two calls or more. */
    public function nestsFramelessCall(): bool
    {
        $isResolved = !str_contains($this->scope->opening, 'namespace')
            || preg_match('/use function [^;{]*substr/', $this->scope->opening);
        $names = $isResolved ? ['substr', '\substr'] : ['\substr'];
        [$opensCall, $previous] = [[], null];
        foreach (PhpToken::tokenize("<?php $this->code") as $token) {
            if ($token->is('(')) {
                $opensCall[] = $previous->is([T_STRING, T_NAME_FULLY_QUALIFIED]);
            } elseif ($token->is(')')) {
                array_pop($opensCall);
            } elseif (in_array(strtolower($token->text), $names, true) && array_sum($opensCall) >= 2) {
                return true;
            }
            $previous = $token;
        }
        return false;
    }

    /** Whether a target of a destructuring has a call in it. */
    public function callsWithinList(): bool
    {
        return $this->shape === Shape::Destructuring && str_contains($this->code, '$x[$p->say(1)]');
    }

    public function __toString(): string
    {
        return "$this->file:$this->line, after `{$this->scope->opening}`:\n$this->code";
    }
}
