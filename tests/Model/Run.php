<?php

declare(strict_types=1);

namespace Packed\Tests\Model;

use Packed\Tests\Model\Steps\BuiltIns;
use Packed\Tests\Model\Steps\Bulk;
use Packed\Tests\Model\Steps\Elements;
use Packed\Tests\Model\Steps\Family;
use Packed\Tests\Model\Steps\Interrupting;
use Packed\Tests\Model\Steps\Lifetimes;
use Packed\Tests\Model\Steps\Making;
use Packed\Tests\Model\Steps\Serializing;
use Packed\Tests\Model\Steps\Step;
use Packed\Tests\Model\Steps\Streaming;
use Packed\Tests\Model\Steps\Tables;
use Packed\Tests\Model\Steps\Viewing;
use Packed\Tests\Support\Dice;

/** One seeded sequence of random steps. */
final class Run
{
    private const FAMILIES = [
        Making::class, Elements::class, Viewing::class, Bulk::class, Lifetimes::class, Serializing::class,
        Streaming::class, Interrupting::class, BuiltIns::class, Tables::class,
    ];
    private const STEPS_BETWEEN_SWEEPS = 200;

    public readonly Referee $referee;
    /** @var array<string, Step> */
    public array $kinds = [];
    private readonly Dice $dice;
    private readonly Pool $pool;
    /** Each step as often as its weight says. */
    private array $deck = [];

    public function __construct(private readonly int $seed)
    {
        $this->dice = new Dice($seed);
        $this->pool = new Pool($this->dice);
        $this->referee = new Referee($this->pool);
        $inputs = new Inputs($this->dice);
        foreach (self::FAMILIES as $class) {
            $this->addSteps(new $class($this->referee, $this->pool, $this->dice, $inputs));
        }
    }

    /** Returns the report of the first mismatch, if there is one. */
    public function play(int $steps): ?string
    {
        try {
            while ($this->referee->steps < $steps) {
                $next = min($steps, $this->referee->steps + self::STEPS_BETWEEN_SWEEPS);
                while ($this->referee->steps < $next) {
                    $this->step();
                }
                $this->sweep();
            }
            return null;
        } catch (\Throwable $failure) {
            return "PACKED_SEED=$this->seed fails at step {$this->referee->steps}\n"
                . ($failure instanceof Mismatch ? $failure->getMessage() : $failure)
                . "\n\nThe last calls, with each object named after the step that made it:\n"
                . $this->referee->recentCalls();
        }
    }

    private function addSteps(Family $family): void
    {
        $class = new \ReflectionClass($family);
        foreach ($class->getMethods() as $method) {
            foreach ($method->getAttributes(Step::class) as $attribute) {
                $kind = "{$class->getShortName()}::$method->name";
                $step = $this->kinds[$kind] = $attribute->newInstance();
                $types = array_map(static fn ($parameter) => (string) $parameter->getType(), $method->getParameters());
                array_push($this->deck, ...array_fill(0, $step->weight, [$kind, $method->getClosure($family), $types]));
            }
        }
    }

    private function step(): void
    {
        [$this->referee->kind, $action, $types] = $this->dice->pick($this->deck);
        $twins = array_map($this->pool->pick(...), $types);
        if (!in_array(null, $twins, true)) {
            $action(...$twins);
        }
    }

    private function sweep(): void
    {
        foreach ($this->pool->all() as $twin) {
            try {
                $twin->verify();
            } catch (Mismatch $mismatch) {
                throw new Mismatch("{$twin->describe()} has drifted. {$mismatch->getMessage()}");
            }
        }
    }
}
