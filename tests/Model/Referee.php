<?php

declare(strict_types=1);

namespace Packed\Tests\Model;

use Packed\Tests\Model\Twins\Twin;
use Packed\Tests\Model\Types\Number;
use Packed\Tests\Model\Types\Record;

/** Makes each call in the model and then in the extension, and compares what happens. */
final class Referee
{
    private const CALLS_SHOWN = 25;

    public int $steps = 0;
    /** The kind of step that is being taken. */
    public string $kind = '';
    /** For each kind of step, how often it returned and how often it threw each class. */
    public array $outcomes = [];
    /** How often each class of object was made, and each kind of interruption ran. */
    public array $events = [];
    /** Whether the model is running, rather than the extension. */
    public bool $isPredicting = false;
    private array $recentCalls = [];

    public function __construct(private readonly Pool $pool)
    {
    }

    /** Calls the same method of a twin and of its object. */
    public function call(Twin $target, string $method, mixed ...$arguments): ?Twin
    {
        $invoke = static fn (object $target, mixed ...$arguments) => $target->$method(...$arguments);
        return $this->check($method, [$target, ...$arguments], $invoke, $invoke);
    }

    /**
     * $model gets the arguments as they are, and $real gets the extension's counterpart of each.
     * An object that results joins the pool, and its twin is returned.
     */
    public function check(string $name, array $arguments, \Closure $model, \Closure $real): ?Twin
    {
        $this->recentCalls[++$this->steps % self::CALLS_SHOWN] = [$this->steps, $this->kind, $name, $arguments];
        $expected = $actual = null;
        $expectedEnd = $actualEnd = 'returned';
        $this->isPredicting = true;
        try {
            $expected = $model(...$arguments);
        } catch (Refusal $refusal) {
            $expectedEnd = $refusal->class;
        }
        $this->isPredicting = false;
        try {
            $actual = $real(...array_map(self::counterpart(...), $arguments));
        } catch (\Throwable $thrown) {
            $actualEnd = $thrown::class;
        }
        if ($expectedEnd !== $actualEnd) {
            throw new Mismatch("Expected $expectedEnd, got $actualEnd " . ($thrown ?? null)?->getMessage());
        }
        $this->outcomes[$this->kind][$actualEnd] = ($this->outcomes[$this->kind][$actualEnd] ?? 0) + 1;

        foreach ($arguments as $argument) {
            if ($argument instanceof Twin && $argument->object) {
                $argument->verify();
            }
        }
        if (!$expected instanceof Twin) {
            Mismatch::check($expected, $actual, 'The result');
            return null;
        }
        Mismatch::check($expected->objectClass(), get_debug_type($actual), 'The class of the result');
        [$expected->object, $expected->number] = [$actual, $this->steps];
        $expected->verify();
        $this->note($expected->objectClass());
        $this->pool->add($expected);
        return $expected;
    }

    public function note(string $event): void
    {
        $this->events[$event] = ($this->events[$event] ?? 0) + 1;
    }

    public function recentCalls(): string
    {
        $lines = [];
        foreach ($this->recentCalls as [$step, $kind, $name, $arguments]) {
            $lines[$step] = "$step $kind: $name " . Mismatch::spell($arguments);
        }
        ksort($lines);
        return implode("\n", $lines);
    }

    private static function counterpart(mixed $argument): mixed
    {
        return match (true) {
            $argument instanceof Twin => $argument->object,
            $argument instanceof Record => $argument->layout,
            $argument instanceof Number => $argument->scalar->arrayClass,
            default => $argument,
        };
    }
}
