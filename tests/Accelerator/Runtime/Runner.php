<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Runtime;

use ErrorException;
use Fiber;
use Generator;
use Packed\Tests\Support\Dice;
use Throwable;

/** Calls generated sites and prints all that they do, under a heading for each. */
final class Runner
{
    public const HEADING = "\n### site ";

    /** The valid calls come first, so that the odd ones meet compiled code. */
    private const CALLS = 'vvvvooovoov';

    private Dice $dice;
    private Probe $probe;
    private string $onWarning = 'print';

    /** @param list<int> $runOnce the sites that must not get hot */
    public function __construct(private readonly int $seed, private readonly array $runOnce)
    {
    }

    /** Calls each site once, then each many times: names are bound at the first call, and may change midway. */
    public function run(array $sites): void
    {
        set_error_handler($this->warn());
        foreach ($sites as $id => $site) {
            is_int($id) ? $this->exercise($id, $site, $id % 4 ? 'v' : 'o') : $site();
        }
        unset($sites['midway']);
        foreach (array_diff_key($sites, array_flip($this->runOnce)) as $id => $site) {
            $this->exercise($id, $site, self::CALLS);
        }
        restore_error_handler();
    }

    private function warn(): callable
    {
        $runner = $this;
        // Outside the class, so that stack traces go on past the handler.
        $handler = static function (int $level, string $message, string $file, int $line) use ($runner): void {
            $frames = new ErrorException($message, 0, $level, $file, $line);
            echo "warning $level/", error_reporting(), ' ', Transcript::describe($frames), "\n";
            $runner->react($frames);
        };
        return $handler->bindTo(null, null);
    }

    public function react(ErrorException $warning): void
    {
        match ($this->onWarning) {
            'throw' => TracingJit::survivesThrowing($warning) ? throw $warning : null,
            'meddle' => TracingJit::survivesMeddling($warning) ? $this->probe->meddle() : null,
            'unpack' => unpack($this->probe->copy("Cw{$this->dice->between(0, 9999)}/n2"), 'again'),
            'print' => null,
        };
    }

    private function exercise(int $id, callable $site, string $calls): void
    {
        // After a crash, the last heading names the culprit.
        echo self::HEADING, $id, "\n";
        ob_flush();
        $this->dice = new Dice(crc32("$this->seed $id $calls"));
        $inputs = new Inputs($this->dice);
        $results = [];
        foreach (str_split($calls) as $kind) {
            $this->probe = $probe = $kind === 'v' ? $inputs->valid() : $inputs->odd();
            $this->onWarning = $this->dice->pick(['print', 'print', 'throw', 'meddle', 'unpack']);
            echo "call, $this->onWarning on warnings: ";
            echo implode(', ', array_map(Transcript::describe(...), [$probe->s, $probe->o, $probe->v, $probe->f]));
            echo ", $probe->k\n";
            $results[] = $result = $this->dice->chance(10) ? $this->callInFiber($site) : $this->call($site);
            echo 'gave ', Transcript::describe($result), ' ', Transcript::describe([$probe->x, $probe->typed]), "\n";
        }
        echo 'kept ', crc32(Transcript::describe($results)), "\n";
    }

    private function call(callable $site): mixed
    {
        $probe = $this->probe;
        try {
            $result = $site($probe->s, $probe->o, $probe->v, $probe->f, $probe->k, $probe);
            $inner = is_array($result) ? $result[0] ?? null : null;
            return $inner instanceof Generator ? $this->drain($inner) : $this->drain($result);
        } catch (Throwable $thrown) {
            echo 'threw ', Transcript::describe($thrown), "\n";
            return null;
        }
    }

    private function callInFiber(callable $site): mixed
    {
        $fiber = new Fiber($this->call(...));
        for ($fiber->start($site); !$fiber->isTerminated(); $fiber->resume()) {
            $this->probe->meddle();
        }
        return $fiber->getReturn();
    }

    /** Runs a generator by sending back what it yields. Some are dropped in the middle of a call. */
    private function drain(mixed $result): mixed
    {
        if (!$result instanceof Generator) {
            return $result;
        }
        for ($yielded = []; $result->valid(); $result->send($result->current())) {
            $yielded[] = [$result->key(), $result->current()];
            if ($this->dice->chance(10)) {
                return $yielded;
            }
        }
        return [$yielded, $result->getReturn()];
    }
}
