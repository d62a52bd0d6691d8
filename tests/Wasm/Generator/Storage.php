<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm\Generator;

/**
 * The part of Body that uses the memory and the tables. Most addresses are one of a few bases plus a constant, and
 * many end at the memory's last byte or just past it, since that is where merging or dropping a check would show.
 */
trait Storage
{
    /** How far a base is from the end. Beyond a page it is negative, and only a sum that wraps around is valid. */
    private const ROOMS = [0, 4, 8, 16, 40, 200, 508, 512, 520, 4096, 40000, 65400, 65528, 65536, 65560];
    /** A base lies up to this much lower, depending on data. */
    private const JITTER = 3;
    private const HUGE = [0xffff, 0x10000, 0x30000, 0x7ffffff8, 0x7fffffff, 0x80000000, 0xffff0000, 0xffffffff];

    private function base(): int
    {
        return $this->dice->pick(array_keys($this->bases));
    }

    private function setBase(int $base, string $data): string
    {
        return $this->beforeEnd($this->bases[$base]) . $data . Op::i32(self::JITTER) . Op::I32_AND . Op::I32_SUB
            . Op::with(Op::LOCAL_SET, $base);
    }

    /** Counts from the end of the first page, or from that of the memory. */
    private function beforeEnd(int $distance): string
    {
        $end = $this->dice->pick([
            Op::i32(RandomModule::PAGE),
            Op::with(Op::GLOBAL_GET, RandomModule::PAGE_GLOBAL),
            Op::MEMORY_SIZE . Op::i32(16) . Op::I32_SHL,
        ]);
        return $end . Op::i32($distance) . Op::I32_SUB;
    }

    /** @return array{string, int} code for an address, and an offset */
    private function place(int $base, int $width): array
    {
        $dice = $this->dice;
        if ($dice->chance(15)) {
            return $this->otherPlace($width);
        }
        $least = $this->bases[$base] + self::JITTER - RandomModule::PAGE;
        $most = $this->bases[$base] - $width;
        $distance = max($least, min($most, $dice->pick([$most, $most - $dice->between(0, 12), ...range(-8, 24, 4)])));
        $distance += $dice->chance(20) && $distance < $most ? 1 : 0;
        $addend = max($least, min($distance, $dice->pick([0, 0, $distance, $distance, $dice->between(-20, 20)])));
        $offset = $distance - $addend;
        if ($this->module->risks()) {
            $below = $least - $dice->between(1, 12);
            [$addend, $offset] = match ($dice->between(0, 5)) {
                0 => [$addend, $dice->pick(self::HUGE)],
                1 => [$dice->pick(self::HUGE), $offset],
                // The offset must not bring back an address that has wrapped around.
                2 => [$below, $distance - $below],
                3 => [$most + $dice->between(1, 8), 0],
                default => [$addend, $most - $addend + $dice->between(1, 8)],
            };
        }
        $address = Op::with(Op::LOCAL_GET, $base);
        return [$addend === 0 ? $address : $dice->pick([
            $address . Op::i32($addend) . Op::I32_ADD,
            Op::i32($addend) . $address . Op::I32_ADD,
            $address . Op::i32(-$addend) . Op::I32_SUB,
        ]), $offset];
    }

    /** One whose range a compiler can know. */
    private function otherPlace(int $width): array
    {
        $mask = $this->dice->pick([0, 1, 7, 0xff, 0x1fc, 0x7fff]);
        $most = RandomModule::PAGE - $width - $mask;
        $excess = $this->module->risks(2) ? $this->dice->between(1, $mask + 1) : 0;
        $distance = $excess > 0 || $this->dice->chance(50) ? $most + $excess : 0;
        $address = $mask === 0 ? Op::i32(0) : $this->masked($mask);
        return $this->dice->chance(50) ? [$address, $distance] : [$address . Op::i32($distance) . Op::I32_ADD, 0];
    }

    private function access(string $opcode, int $width, int $offset): string
    {
        return Op::with($opcode, $this->dice->between(0, strlen(decbin($width)) - 1), $offset);
    }

    private function load(string $type, int $base): string
    {
        [$opcode, $width] = $this->dice->pick(Op::LOADS[$type]);
        [$address, $offset] = $this->place($base, $width);
        return $address . $this->access($opcode, $width, $offset);
    }

    /** A float that is only moved must keep its bits, even those of a NaN. */
    private function store(int $base): string
    {
        $type = $this->module->type();
        [$opcode, $width] = $this->dice->pick(Op::STORES[$type]);
        [$address, $offset] = $this->place($base, $width);
        $isMove = $this->dice->chance(30);
        $value = $isMove ? $this->load($type, $base) : $this->expression($type, 2) . $this->canonical($type);
        return $address . $value . $this->access($opcode, $width, $offset);
    }

    /** Accesses from one base, with effects and other traps between them, whose order must hold. */
    private function burst(): string
    {
        $base = $this->base();
        $code = '';
        for ($left = $this->dice->between(2, 7); $left > 0; $left--) {
            $type = $this->module->type();
            $code .= match ($this->dice->between(0, 11)) {
                0, 1, 2, 3 => $this->store($base),
                4 => $this->operation($type, 1) . $this->consume($type),
                5 => $this->condition() . Op::IF . Op::NO_TYPE
                    . $this->within([''], fn () => $this->store($base)) . Op::END,
                6 => $this->dice->chance(30) ? $this->grow() : $this->setBase($base, $this->leaf(Binary::I32)),
                default => $this->load($type, $base) . $this->consume($type),
            };
        }
        return $code;
    }

    /** A valid load, and one past the end from the same base, with one thing between that keeps their checks apart. */
    private function probe(): string
    {
        $dice = $this->dice;
        $room = $dice->pick([1, 8, 511, 512, 4096]);
        $base = Op::with(Op::LOCAL_GET, $this->scratch[Binary::I32]);
        $keep = Op::with(Op::LOCAL_SET, $dice->pick($this->variables[Binary::I32]));
        $load = fn (int $distance) => $dice->pick([
            $base . $this->access(Op::I32_LOAD8_U, 1, $distance),
            $base . Op::i32($distance) . Op::I32_ADD . $this->access(Op::I32_LOAD8_U, 1, 0),
        ]) . $keep;
        $zero = Op::with(Op::GLOBAL_GET, RandomModule::PAGE_GLOBAL) . Op::I32_EQZ;
        $skipped = $zero . Op::IF . Op::NO_TYPE . $load($room + $dice->between(0, 9)) . Op::END;

        $code = $this->beforeEnd($room) . Op::with(Op::LOCAL_SET, $this->scratch[Binary::I32]) . $load(0);
        if (!$this->module->risks(10)) {
            return $code . $skipped . $load($room - 1);
        }
        $function = $dice->between(0, count($this->module->functions) - 1);
        [$parameters, $results] = $this->module->functions[$function];
        $call = $this->leaves($parameters) . Op::with(Op::CALL, $function) . str_repeat(Op::DROP, strlen($results));
        return $code . $dice->pick([
            $skipped,
            $base . $zero . Op::I32_DIV_U . $keep,
            $base . Op::with(Op::GLOBAL_SET, $this->global(Binary::I32)),
            Op::i32(1) . Op::MEMORY_GROW . $keep,
            $this->isLeaf ? '' : $call,
        ]) . $load($room);
    }

    /** A loop over an array that ends with the memory, or a little later. */
    private function sweep(): string
    {
        if ($this->counters === []) {
            return Op::NOP;
        }
        $type = $this->module->type();
        [$load, $width] = Op::LOADS[$type][0];
        [$store, $stride] = $this->dice->pick(Op::STORES[$type]);
        $count = $this->dice->between(1, 40);
        $offset = $this->dice->between(0, 9);
        $room = ($count - 1) * $stride + $width + $offset - ($this->module->risks(4) ? $this->dice->between(1, 9) : 0);
        $counter = end($this->counters);
        $pointer = Op::with(Op::LOCAL_GET, $this->scratch[Binary::I32]);
        $setPointer = Op::with(Op::LOCAL_SET, $this->scratch[Binary::I32]);
        $isPlain = static fn (array $operator) => $operator[1] === $type . $type && $operator[2] === null;
        [$operator] = $this->dice->pick(array_values(array_filter(Op::numeric($type), $isPlain)));

        return Op::i32($count) . Op::with(Op::LOCAL_SET, $counter) . $this->beforeEnd($room) . $setPointer
            . Op::LOOP . Op::NO_TYPE
            . $pointer . $pointer . $this->access($load, $width, $offset) . $this->leaf($type) . $operator
            . $this->canonical($type) . $this->access($store, $stride, $this->dice->between(0, $offset))
            . $pointer . Op::i32($stride) . Op::I32_ADD . $setPointer
            . $this->countDown($counter) . Op::with(Op::BR_IF, 0) . Op::END;
    }

    private function grow(): string
    {
        $pages = $this->dice->mostly([0, 1, 1, 2], [4, 65535, 65536, -1]);
        return Op::i32($pages) . Op::MEMORY_GROW . $this->consume(Binary::I32);
    }

    private function bulkMemory(): string
    {
        $dice = $this->dice;
        $most = $dice->pick([0, 1, 2, 3, 4, 7, 8, 15, 16, 17, 32, 63, 64, 255, 1023]);
        $length = $dice->chance(50) ? Op::i32($most) : $this->masked($most);
        $length = $this->module->risks() ? Op::i32($dice->pick(self::HUGE)) : $length;
        $address = fn (int $room) => match (true) {
            $this->module->risks(2) => $dice->pick([$this->beforeEnd($room - 1), Op::i32(-$dice->between(1, 8))]),
            $dice->chance(50) => $this->beforeEnd($room + $dice->pick([0, 0, 1, 5])),
            default => $this->masked(15),
        };
        return match ($dice->between(0, 4)) {
            0, 1 => $address($most) . $address($most) . $length . Op::MEMORY_COPY,
            2, 3 => $address($most) . $this->expression(Binary::I32, 1) . $length . Op::MEMORY_FILL,
            4 => $this->module->risks(4)
                ? Op::with(Op::DATA_DROP, RandomModule::PASSIVE)
                : $address(3) . $this->span() . $this->span() . Op::with(Op::MEMORY_INIT, RandomModule::PASSIVE, 0),
        };
    }

    /** A start or a length. The sum of two fits the changing table and the passive segments. */
    private function span(): string
    {
        return $this->masked($this->module->risks(2) ? $this->dice->pick([15, -1]) : 3);
    }

    private function element(): string
    {
        return $this->masked($this->module->risks(2) ? $this->dice->pick([15, -1]) : RandomModule::LEAST_ELEMENTS - 1);
    }

    private function reference(): string
    {
        return match ($this->dice->between(0, 5)) {
            0 => Op::NULL_FUNCTION,
            1 => $this->element() . Op::with(Op::TABLE_GET, RandomModule::CHANGING_TABLE),
            2 => Op::with(Op::LOCAL_GET, $this->referenceLocal),
            3 => $this->reference() . $this->reference() . $this->condition() . Op::TYPED_SELECT . Binary::FUNCREF,
            default => Op::with(Op::REF_FUNC, $this->dice->pick($this->module->unary)),
        };
    }

    private function changeTable(): string
    {
        $table = RandomModule::CHANGING_TABLE;
        $source = $this->module->risks(4) ? RandomModule::FIXED_TABLE : $table;
        $spans = fn () => $this->span() . $this->span() . $this->span();
        return match ($this->dice->between(0, 5)) {
            0 => $this->element() . $this->reference() . Op::with(Op::TABLE_SET, $table),
            1 => $this->reference() . Op::with(Op::LOCAL_SET, $this->referenceLocal),
            2 => $this->reference() . $this->span() . Op::with(Op::TABLE_GROW, $table) . $this->consume(Binary::I32),
            3 => $this->span() . $this->reference() . $this->span() . Op::with(Op::TABLE_FILL, $table),
            4 => $spans() . Op::with(Op::TABLE_COPY, $table, $source),
            5 => $this->module->risks(4)
                ? Op::with(Op::ELEM_DROP, RandomModule::PASSIVE)
                : $spans() . Op::with(Op::TABLE_INIT, RandomModule::PASSIVE, $table),
        };
    }

    /** An i32 that tells of the memory or a table. */
    private function query(): string
    {
        return match ($this->dice->between(0, 2)) {
            0 => Op::MEMORY_SIZE,
            1 => Op::with(Op::TABLE_SIZE, $this->dice->between(0, 1)),
            2 => $this->reference() . Op::REF_IS_NULL,
        };
    }
}
