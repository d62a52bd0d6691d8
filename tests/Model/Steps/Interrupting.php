<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\Struct;
use Packed\Tests\Model\Twins\ArrayTwin;
use Packed\Tests\Model\Twins\BufferTwin;
use Packed\Tests\Model\Twins\FieldArrayTwin;
use Packed\Tests\Model\Twins\ReaderTwin;
use Packed\Tests\Model\Twins\RecordsTwin;
use Packed\Tests\Model\Twins\Sequence;
use Packed\Tests\Model\Twins\StructTwin;
use Packed\Tests\Model\Twins\View;
use Packed\Tests\Model\Types\Bits;
use Packed\Tests\Model\Types\Integers;
use Packed\Tests\Model\Types\Number;
use Packed\Tests\Model\Weakly;
use Packed\Tests\Support\Meddler;

/** Calls during which PHP code resizes, closes or frees what they work on. */
final class Interrupting extends Family
{
    #[Step(4)]
    public function generator(ArrayTwin $array): void
    {
        $values = $this->inputs->values($array->type, 5);
        $at = $this->dice->between(0, count($values));
        $this->extend($array, $this->plan($array), static function (Interruption $interruption) use ($values, $at) {
            yield from array_slice($values, 0, $at);
            $interruption();
            yield from array_slice($values, $at);
        });
    }

    /** The generator's last variable goes when it ends, or when a refused value cuts it short. */
    #[Step(3)]
    public function destructor(ArrayTwin $array): void
    {
        $values = $this->inputs->values($array->type, 5);
        $this->extend($array, $this->plan($array, mayThrow: false), static function (Interruption $last) use ($values) {
            $held = new class ($last) {
                public function __construct(private Interruption $interruption)
                {
                }

                public function __destruct()
                {
                    ($this->interruption)();
                }
            };
            yield from $values;
        });
    }

    #[Step(9)]
    public function stringableValue(StructTwin|RecordsTwin|FieldArrayTwin $view): void
    {
        $interruption = $this->plan($view);
        $key = $view instanceof StructTwin
            ? $this->dice->pick(array_values(array_intersect($view->keys(), ['name', 'aliases', 'text'])) ?: [null])
            : $this->inputs->upTo($view->count - 1);
        $meddler = static fn (string $text) => new Meddler($text, $interruption(...));
        if ($view instanceof RecordsTwin && $this->dice->chance(30)) {
            $model = static fn ($view, $value) => $view->append($value, true);
            $value = $this->inputs->value($view->type, $meddler);
            $this->check($interruption, '[] =', [$view, $value], $model, Weakly::append(...));
        } elseif ($key !== null) {
            $this->check(
                $interruption,
                '=',
                [$view, $key, $this->inputs->value($view->typeAt($key), $meddler)],
                static fn ($view, $key, $value) => $view->set($key, $value, true),
                is_string($key) ? Weakly::assignField(...) : Weakly::assignElement(...),
            );
        }
    }

    #[Step(4)]
    public function stringableArgument(BufferTwin|RecordsTwin|ReaderTwin $target): void
    {
        $interruption = $this->plan($target);
        $text = $target instanceof RecordsTwin
            ? $this->dice->pick(array_keys($target->type->paths()))
            : $this->inputs->bytes(2);
        [$method, $before] = match ($target::class) {
            BufferTwin::class => ['setBytes', [$this->inputs->upTo($target->count - 2)]],
            RecordsTwin::class => [$this->dice->pick(['column', 'sortBy']), []],
            ReaderTwin::class => [$this->dice->pick(['until', 'feed']), []],
        };
        $call = static fn ($target, ...$arguments) => Weakly::call($target, $method, $arguments);
        $meddler = new Meddler($text, $interruption(...));
        $this->check($interruption, $method, [$target, ...$before, $meddler], $call, $call);
    }

    /** The warning about the operand comes between the read and the write. */
    #[Step(5)]
    public function errorHandler(ArrayTwin|BufferTwin|StructTwin $view): void
    {
        $key = $this->inputs->key($view);
        $type = $view->typeAt($key);
        if (!$type instanceof Bits && (!$type instanceof Number || $type->scalar->isFloat)) {
            return;
        }
        $interruption = $this->plan($view, mayThrow: false);
        set_error_handler(static fn () => $interruption() ?? true, E_WARNING);
        try {
            $this->check(
                $interruption,
                '+=',
                [$view, $key, '5 apples'],
                static fn ($view, $key, $operand)
                    => $view->set($key, Integers::add($type, $view->get($key), $operand)),
                static function ($view, $key, $operand): void {
                    $view instanceof Struct ? $view->$key += $operand : $view[$key] += $operand;
                },
            );
        } finally {
            restore_error_handler();
        }
    }

    #[Step(3)]
    public function loopBody(ArrayTwin|BufferTwin|RecordsTwin $view): void
    {
        [$interruption, $at] = [$this->plan($view), $this->dice->between(0, 2)];
        $plain = static fn ($value) => is_object($value) ? $value->toBytes() : $value;
        $this->check($interruption, 'foreach', [$view], static function ($view) use ($interruption, $at, $plain) {
            for ($seen = [], $index = 0; $index < $view->count; $index++) {
                $seen[] = $plain($view->get($index));
                $index === $at && $interruption();
            }
            return $seen;
        }, static function ($view) use ($interruption, $at, $plain) {
            $seen = [];
            foreach ($view as $index => $value) {
                $seen[] = $plain($value);
                $index === $at && $interruption();
            }
            return $seen;
        });
    }

    private function extend(ArrayTwin $array, Interruption $interruption, \Closure $generate): void
    {
        // An aggregate, so that the call holds the only reference to the generator.
        $values = new class (static fn () => $generate($interruption)) implements \IteratorAggregate {
            public function __construct(private \Closure $generate)
            {
            }

            public function getIterator(): \Generator
            {
                return ($this->generate)();
            }
        };
        $extend = static fn ($array) => $array->extend($values);
        $this->check($interruption, 'extend', [$array], $extend, $extend);
    }

    private function plan(View|ReaderTwin $target, bool $mayThrow = true): Interruption
    {
        $views = $this->pool->viewsOf($target->storage);
        $owners = array_filter($views, static fn ($view) => $view instanceof Sequence && $view->isResizable());
        $closers = array_filter($views, static fn ($view) => !$view instanceof FieldArrayTwin);
        $plans = [['unset', $target], ...($mayThrow ? [['throw', $target]] : [])];
        foreach ($owners as $owner) {
            array_push($plans, ...array_fill(0, 12, ['resize', $owner]));
        }
        if ($closers !== []) {
            $plans[] = ['close', $this->dice->pick(array_values($closers))];
        }
        [$action, $victim] = $this->dice->pick($plans);
        return new Interruption($this->referee, $this->pool, $action, $victim, $this->dice->pick([0, 1, 2, 5, 12, 40]));
    }

    private function check(Interruption $interruption, string $name, array $arguments, \Closure ...$sides): void
    {
        $this->referee->check("$name (meanwhile {$interruption->describe()})", $arguments, ...$sides);
        $interruption->verify();
    }
}
