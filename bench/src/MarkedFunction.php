<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;
use ReflectionFunction;
use RuntimeException;

/** A function that has #[Packed\Compile], with its arguments and its goal. */
final class MarkedFunction
{
    private static int $copies = 0;

    /**
     * @param Closure $data builds the first argument
     * @param list<scalar> $otherArguments
     * @param float $goal the speed-up over the job on PHP's own types and stock PHP
     */
    public function __construct(
        private readonly Closure $function,
        private readonly Closure $data,
        private readonly array $otherArguments = [],
        public readonly float $goal = 1.0,
    ) {
    }

    /** @param array<string, string> $ini */
    public function loop(string $name, array $ini = []): Loop
    {
        [$function, $others] = [$this->function, $this->otherArguments];
        $pass = $others === [] ? $function : static fn (mixed $data) => $function($data, ...$others);
        return new Loop($name, $pass, $this->data, ini: $ini);
    }

    /** A case in which each pass calls a copy of the function that has never run. */
    public function firstCall(string $name): Loop
    {
        return new Loop(
            $name,
            static fn (array $call) => $call[0](...$call[1]),
            $this->data,
            slow: true,
            fresh: fn (mixed $data) => [$this->copy(), [$data, ...$this->otherArguments]],
            // The copies must all fit the cache of machine code.
            mostPasses: 8,
        );
    }

    /** Declares the function's file again, in a new namespace, so that the code cache has nothing for it. */
    private function copy(): Closure
    {
        $original = new ReflectionFunction($this->function);
        $namespace = $original->getNamespaceName();
        $newNamespace = $namespace . ++self::$copies;
        $source = substr((string) file_get_contents((string) $original->getFileName()), strlen('<?php'));
        eval(str_replace("namespace $namespace;", "namespace $newNamespace;", $source));

        $copy = "$newNamespace\\{$original->getShortName()}";
        return is_callable($copy) ? $copy(...) : throw new RuntimeException("cannot copy $original->name()");
    }
}
