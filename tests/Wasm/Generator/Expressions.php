<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm\Generator;

/** The part of Body that writes code with one result. */
trait Expressions
{
    private function expression(string $type, int $depth = 3): string
    {
        if ($depth === 0 || --$this->budget <= 0) {
            return $this->leaf($type);
        }
        $operand = fn () => $this->expression($type, $depth - 1);
        return match ($this->dice->between(0, 19)) {
            0, 1, 2 => $this->leaf($type),
            3, 4, 5 => $this->load($type, $this->base()),
            6 => $operand() . Op::with(Op::LOCAL_TEE, $this->dice->pick($this->variables[$type])),
            7 => $operand() . $operand() . $this->condition()
                . $this->dice->pick([Op::SELECT, Op::TYPED_SELECT . $type]),
            8 => $this->structure('', $type),
            9 => $type === Binary::I32 ? $this->query() : $operand(),
            default => $this->operation($type, $depth),
        };
    }

    private function expressions(string $types): string
    {
        return implode(array_map(fn (string $type) => $this->expression($type, 2), str_split($types)));
    }

    private function leaf(string $type): string
    {
        return match ($this->dice->between(0, 9)) {
            0, 1, 2 => $this->module->constant($type),
            3 => Op::with(Op::GLOBAL_GET, $this->global($type)),
            default => $this->variable($type),
        };
    }

    private function leaves(string $types): string
    {
        return implode(array_map($this->leaf(...), str_split($types)));
    }

    private function variable(string $type): string
    {
        $isReserved = $type === Binary::I32 && $this->dice->chance(20);
        $choices = $isReserved ? [...$this->counters, ...array_keys($this->bases)] : $this->variables[$type];
        return Op::with(Op::LOCAL_GET, $this->dice->pick($choices));
    }

    /** An i32 that is often zero. */
    private function condition(): string
    {
        if ($this->dice->chance(30)) {
            return $this->masked($this->dice->pick([1, 2, 3, -1]));
        }
        $isComparison = static fn (array $operator) => ord($operator[0][0]) <= 0x66;
        [$opcode, $operands] = $this->dice->pick(array_values(array_filter(Op::numeric(Binary::I32), $isComparison)));
        return $this->expressions($operands) . $opcode . ($this->dice->chance(15) ? Op::I32_EQZ : '');
    }

    private function masked(int $mask): string
    {
        return $this->expression(Binary::I32, 1) . Op::i32($mask) . Op::I32_AND;
    }

    private function operation(string $type, int $depth): string
    {
        [$opcode, $operands, $special] = $this->dice->pick(Op::numeric($type));
        $code = strlen($operands) === 2 ? $this->expression($operands[0], $depth - 1) : '';
        $last = $operands[-1];
        if ($special === 'truncated' && !$this->module->risks(4)) {
            $convert = $last === Binary::F32 ? Op::F32_CONVERT_I32_U : Op::F64_CONVERT_I32_U;
            return $this->masked(0x3fffffff) . $convert . $opcode;
        }
        if ($special === 'divisor' && !$this->module->risks(8)) {
            return $code . $this->safeDivisor($last) . $opcode;
        }
        if ($special === 'divisor' && $this->dice->chance(20)) {
            $code = Binary::constant($type, $type === Binary::I32 ? 1 << 31 : PHP_INT_MIN);
            return $code . $this->expression($type, 1) . Binary::constant($type, -1)
                . ($type === Binary::I32 ? Op::I32_OR : Op::I64_OR) . $opcode;
        }
        $code .= $this->expression($last, $depth - 1);
        return $code . ($special === 'bits' ? $this->canonical($last) : '') . $opcode;
    }

    /** Neither 0 nor -1. Constants matter, as a compiler divides by them in other ways. */
    private function safeDivisor(string $type): string
    {
        if ($this->dice->chance(50)) {
            $value = $this->module->number($type);
            return Binary::constant($type, $value === 0 || $value === -1 ? -7 : $value);
        }
        [$and, $or] = $type === Binary::I32 ? [Op::I32_AND, Op::I32_OR] : [Op::I64_AND, Op::I64_OR];
        return $this->expression($type, 1) . Binary::constant($type, ~2) . $and . Binary::constant($type, 1) . $or;
    }

    /** Replaces a NaN on top of the stack with a fixed one, as engines may differ in its sign and payload. */
    private function canonical(string $type): string
    {
        if ($type === Binary::I32 || $type === Binary::I64) {
            return '';
        }
        $value = Op::with(Op::LOCAL_GET, $this->scratch[$type]);
        return Op::with(Op::LOCAL_TEE, $this->scratch[$type]) . Binary::constant($type, NAN) . $value . $value
            . ($type === Binary::F32 ? Op::F32_EQ : Op::F64_EQ) . Op::SELECT;
    }
}
