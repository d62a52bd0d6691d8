<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm\Generator;

use Packed\Tests\Support\Dice;

/** The locals and the code of one random function. */
final class Body
{
    use Control;
    use Expressions;
    use Storage;

    private const DEEPEST_LOOPS = 3;

    private readonly Dice $dice;
    /** The type of each local, parameters first. */
    private string $locals;
    /** @var array<string, list<int>> by type, the locals that any code may set */
    private array $variables = [];
    /** @var array<string, int> by type, a local that holds a value for a few instructions */
    private array $scratch = [];
    /** @var list<int> one for each loop that can still be opened */
    private array $counters = [];
    /** @var array<int, int> for each local that is an address, about how far it is from the memory's end */
    private array $bases = [];
    private readonly int $referenceLocal;
    /** @var list<?string> innermost first, the types that a branch takes, or null if none may go there */
    private array $labels;
    /** How many more expressions and statements there may be. */
    private int $budget;
    private readonly bool $isLeaf;

    public function __construct(
        private readonly RandomModule $module,
        private readonly string $parameters,
        private readonly string $results,
    ) {
        $dice = $this->dice = $module->dice;
        $this->locals = $parameters . implode(Binary::NUMBERS) . $module->types($dice->mostly([2, 8, 40], [150], 5));
        foreach (str_split($this->locals) as $index => $type) {
            $this->variables[$type][] = $index;
        }
        foreach (Binary::NUMBERS as $type) {
            $this->scratch[$type] = $this->newLocal($type);
        }
        for ($depth = 0; $depth < self::DEEPEST_LOOPS; $depth++) {
            $this->counters[] = $this->newLocal(Binary::I32);
        }
        for ($left = $dice->between(1, 3); $left > 0; $left--) {
            $this->bases[$this->newLocal(Binary::I32)] = $dice->pick(self::ROOMS);
        }
        $this->referenceLocal = $this->newLocal(Binary::FUNCREF);
        $this->labels = [$results];
        $this->budget = $dice->pick([10, 40, 150, 400]);
        $this->isLeaf = $dice->chance(35);
    }

    public function bytes(): string
    {
        $code = $this->isLeaf ? '' : $this->takeFuel();
        foreach (array_keys($this->bases) as $base) {
            $code .= $this->setBase($base, $this->dice->chance(50) ? $this->variable(Binary::I32) : Op::i32(0));
        }
        $declarations = [];
        foreach (str_split($this->locals) as $index => $type) {
            if ($index >= strlen($this->parameters)) {
                $declarations[] = "\1$type";
                $isSet = in_array($index, $this->variables[$type] ?? [], true) && $this->dice->chance(70);
                $code .= $isSet ? $this->leaf($type) . Op::with(Op::LOCAL_SET, $index) : '';
            }
        }
        while ($this->budget > 0) {
            $code .= $this->sequence('', '', mayJump: false);
        }
        // This keeps them alive to the end, so that there are more than registers.
        foreach ($this->dice->chance(75) ? $this->variables : [] as $type => $indexes) {
            foreach ($indexes as $index) {
                $code .= Op::with(Op::LOCAL_GET, $index) . $this->addToChecksum($type);
            }
        }
        $this->budget = 10;
        return Binary::vector($declarations) . $code . $this->sequence('', $this->results) . Op::END;
    }

    private function newLocal(string $type): int
    {
        $this->locals .= $type;
        return strlen($this->locals) - 1;
    }

    private function takeFuel(): string
    {
        $fuel = Op::with(Op::GLOBAL_GET, RandomModule::FUEL_GLOBAL);
        return $fuel . Op::I32_EQZ . Op::IF . Op::NO_TYPE . $this->leaves($this->results) . Op::RETURN . Op::END
            . $fuel . Op::i32(1) . Op::I32_SUB . Op::with(Op::GLOBAL_SET, RandomModule::FUEL_GLOBAL);
    }

    /** Leaves the operand stack as it is. */
    private function statement(): string
    {
        $type = $this->module->type();
        return match ($this->dice->between(0, 15)) {
            0, 1, 2 => $this->store($this->base()),
            3, 4, 5 => $this->burst(),
            6 => $this->setBase($this->base(), $this->expression(Binary::I32)),
            7 => $this->sweep(),
            8 => $this->bulkMemory(),
            9 => $this->changeTable(),
            10 => $this->dice->chance(30) ? $this->grow() : Op::NOP,
            11 => $this->probe(),
            default => $this->expression($type) . $this->consume($type),
        };
    }

    /** Takes a value from the stack, mostly to where it will be seen. */
    private function consume(string $type): string
    {
        return match ($this->dice->between(0, 9)) {
            0 => Op::DROP,
            1, 2 => Op::with(Op::GLOBAL_SET, $this->global($type)),
            3, 4, 5 => $this->addToChecksum($type),
            default => Op::with(Op::LOCAL_SET, $this->dice->pick($this->variables[$type])),
        };
    }

    private function addToChecksum(string $type): string
    {
        $widen = match ($type) {
            Binary::I32 => Op::I64_EXTEND_I32_U,
            Binary::I64 => '',
            Binary::F32 => Op::I32_REINTERPRET_F32 . Op::I64_EXTEND_I32_U,
            Binary::F64 => Op::I64_REINTERPRET_F64,
        };
        return $this->canonical($type) . $widen . Op::with(Op::GLOBAL_GET, RandomModule::CHECKSUM_GLOBAL)
            . Binary::constant(Binary::I64, 1000003) . Op::I64_MUL . Op::I64_ADD
            . Op::with(Op::GLOBAL_SET, RandomModule::CHECKSUM_GLOBAL);
    }

    private function global(string $type): int
    {
        $free = array_slice(str_split($this->module->globals), RandomModule::FIRST_FREE_GLOBAL, preserve_keys: true);
        return $this->dice->pick(array_keys($free, $type, true));
    }
}
