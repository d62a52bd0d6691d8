<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\Struct;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Twins\ArrayTwin;
use Packed\Tests\Model\Twins\BufferTwin;
use Packed\Tests\Model\Twins\FieldArrayTwin;
use Packed\Tests\Model\Twins\RecordsTwin;
use Packed\Tests\Model\Twins\Sequence;
use Packed\Tests\Model\Twins\StructTwin;
use Packed\Tests\Model\Twins\View;
use Packed\Tests\Model\Types\Bits;
use Packed\Tests\Model\Types\Integers;
use Packed\Tests\Model\Types\Number;
use Packed\Tests\Model\Weakly;

/** Reads and writes of one element or field. */
final class Elements extends Family
{
    #[Step(25)]
    public function read(View $view): void
    {
        $key = $this->inputs->key($view);
        $this->referee->check(
            '[]',
            [$view, $key],
            static fn ($view, $key) => $view->get($key),
            $this->isProperty($view, $key) ? self::readProperty(...) : static fn ($view, $key) => $view[$key],
        );
    }

    #[Step(4)]
    public function probe(View $view): void
    {
        $key = $this->inputs->key($view);
        $type = $view->typeAt($key);
        // Since PHP 8.5, empty() warns about a NaN.
        $asksEmpty = !$type instanceof Number || !$type->scalar->isFloat;
        $this->referee->check(
            'isset, empty',
            [$view, $key],
            static function ($view, $key) use ($type, $asksEmpty) {
                $value = $type ? $view->get($key) : null;
                return [isset($value), $asksEmpty && empty($value)];
            },
            static fn ($view, $key) => [isset($view[$key]), $asksEmpty && empty($view[$key])],
        );
    }

    #[Step(30)]
    public function write(View $view): void
    {
        $key = $this->inputs->key($view);
        $this->assign($view, $key, $this->inputs->value($view->typeAt($key)));
    }

    #[Step(8)]
    public function writeView(StructTwin|RecordsTwin|FieldArrayTwin $view, View $source): void
    {
        $key = $this->inputs->key($view);
        $wanted = $view->typeAt($key);
        foreach ($this->pool->all() as $twin) {
            $element = $twin instanceof StructTwin ? $wanted : $wanted->element ?? null;
            $fits = $twin instanceof View && $twin->type === $element;
            $source = $fits && $this->dice->chance(60) ? $twin : $source;
        }
        // No rule says which bits a converted NaN has.
        if (!$source instanceof ArrayTwin || !$source->type->scalar->isFloat) {
            $this->assign($view, $key, $source);
        }
    }

    #[Step(8)]
    public function update(View $view): void
    {
        $key = $this->inputs->key($view);
        $type = $view->typeAt($key);
        // No rule says which bits a computed NaN has.
        if ($type && !$type instanceof Bits && (!$type instanceof Number || $type->scalar->isFloat)) {
            return;
        }
        $property = $this->isProperty($view, $key);
        // PHP itself steps a property past the range of int, to a float that strict code may not store.
        $overflow = $property ? \TypeError::class : \ValueError::class;
        [$name, $amount, $real] = $this->dice->pick([
            ['+= 3', 3, static fn ($view, $key) => $property ? $view->$key += 3 : $view[$key] += 3],
            ['++', 1, static fn ($view, $key) => $property ? ++$view->$key : ++$view[$key]],
            ['--', -1, static fn ($view, $key) => $property ? --$view->$key : --$view[$key]],
        ]);
        $model = static function ($view, $key) use ($amount, $overflow, $type) {
            $value = Integers::add($type, $view->get($key), $amount);
            Refusal::unless(is_int($value) || abs($amount) !== 1, $overflow);
            $view->set($key, $value);
            return $value;
        };
        $this->referee->check($name, [$view, $key], $model, $real);
    }

    #[Step(3)]
    public function swap(RecordsTwin $records): void
    {
        [$first, $second] = [$this->inputs->upTo($records->count - 1), $this->inputs->upTo($records->count - 1)];
        $this->referee->call($records, 'swap', $first, $second);
    }

    #[Step(9)]
    public function append(Sequence $view): void
    {
        $weak = $this->dice->chance(30);
        $this->referee->check(
            $weak ? 'weak [] =' : '[] =',
            [$view, $this->inputs->value($view->type)],
            static fn ($view, $value) => $view->append($value, $weak),
            $weak ? Weakly::append(...) : static function ($view, $value): void {
                $view[] = $value;
            },
        );
    }

    #[Step(10)]
    public function bufferNumber(BufferTwin $buffer): void
    {
        $type = $this->inputs->number();
        $offset = $this->inputs->upTo($buffer->count - $type->size);
        if ($this->dice->chance(50)) {
            $this->referee->call($buffer, $type->scalar->name, $offset, $type->endian);
        } else {
            $this->referee->call($buffer, $type->scalar->setter, $offset, $this->inputs->value($type), $type->endian);
        }
    }

    #[Step(4)]
    public function bufferBytes(BufferTwin $buffer, BufferTwin $source): void
    {
        $bytes = $this->dice->chance(50) ? $source : $this->inputs->bytes($buffer->count);
        $offset = $this->inputs->upTo($buffer->count - BufferTwin::of($bytes)->count);
        $this->referee->call($buffer, 'setBytes', $offset, $bytes);
    }

    #[Step(4)]
    public function atomic(ArrayTwin $array): void
    {
        $index = $this->inputs->upTo($array->count - 1);
        if ($this->dice->chance(50)) {
            $this->referee->call($array, 'atomicAdd', $index, $this->inputs->integer());
        } else {
            $expected = $this->dice->between(0, 1);
            $this->referee->call($array, 'compareExchange', $index, $expected, $this->inputs->integer());
        }
    }

    private function assign(View $view, mixed $key, mixed $value): void
    {
        $weak = $this->dice->chance(30);
        $property = $this->isProperty($view, $key);
        $real = match (true) {
            $weak => $property ? Weakly::assignField(...) : Weakly::assignElement(...),
            $property => self::writeProperty(...),
            default => static function ($view, $key, $value): void {
                $view[$key] = $value;
            },
        };
        $model = static fn ($view, $key, $value) => $view->set($key, $value, $weak);
        $this->referee->check($weak ? 'weak =' : '=', [$view, $key, $value], $model, $real);
    }

    private function isProperty(View $view, mixed $key): bool
    {
        return $view instanceof StructTwin && is_string($key) && $this->dice->chance(70);
    }

    /** Only a name in the source has a cache slot, which here sees one layout after another. */
    private static function readProperty(Struct $struct, string $name): mixed
    {
        return match ($name) {
            'value' => $struct->value,
            'x' => $struct->x,
            'id' => $struct->id,
            'low' => $struct->low,
            'data' => $struct->data,
            default => $struct->$name,
        };
    }

    private static function writeProperty(Struct $struct, string $name, mixed $value): void
    {
        match ($name) {
            'value' => $struct->value = $value,
            'x' => $struct->x = $value,
            'id' => $struct->id = $value,
            'low' => $struct->low = $value,
            'data' => $struct->data = $value,
            default => $struct->$name = $value,
        };
    }
}
