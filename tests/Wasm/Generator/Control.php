<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm\Generator;

/** The part of Body that writes blocks, branches and calls. A stack is a list of types, with its top last. */
trait Control
{
    /** Code that starts with one stack and ends with another. Values stay on it across statements and blocks. */
    private function sequence(string $stack, string $results, bool $mayJump = true): string
    {
        $code = '';
        for ($left = $this->dice->between(0, 6); $left > 0 && --$this->budget > 0; $left--) {
            $code .= $this->step($stack);
        }
        if ($mayJump && $this->dice->chance(15)) {
            $code .= $this->jump();
            // Unreachable code may take values of any type that nothing has pushed.
            $stack = $this->module->types(3);
            $code .= $this->dice->chance(50) && $this->budget > 0 ? $this->step($stack) : '';
        }
        return $code . $this->reshape($stack, $results);
    }

    private function step(string &$stack): string
    {
        $choice = $this->dice->between(0, 13);
        if ($choice < 2) {
            $stack .= $type = $this->module->type();
            return $choice === 0 ? $this->variable($type) : $this->expression($type);
        }
        if ($choice < 5) {
            $kept = $this->dice->between(0, strlen($stack));
            $parameters = substr($stack, $kept);
            $results = $this->dice->chance(25) ? $parameters : $this->module->types(3);
            $stack = substr($stack, 0, $kept) . $results;
            return $this->structure($parameters, $results);
        }
        if ($choice < 7 && !$this->isLeaf) {
            return $this->call($stack);
        }
        if ($choice === 7) {
            $label = $this->label();
            $types = $this->labels[$label];
            $code = str_ends_with($stack, $types) ? '' : $this->expressions($types);
            $stack .= $code === '' ? '' : $types;
            $isReturn = $label === count($this->labels) - 1;
            $condition = $isReturn ? $this->masked(15) . Op::i32(5) . Op::I32_SUB . Op::I32_EQZ : $this->condition();
            return $code . $condition . Op::with(Op::BR_IF, $label);
        }
        return $this->statement();
    }

    private function reshape(string $stack, string $results): string
    {
        for ($code = ''; !str_starts_with($results, $stack); $stack = substr($stack, 0, -1)) {
            $code .= $this->consume($stack[-1]);
        }
        return $code . $this->expressions(substr($results, strlen($stack)));
    }

    /** Mostly not the function's own, so that most of its code runs. */
    private function label(): int
    {
        $open = array_keys(array_filter($this->labels, is_string(...)));
        return $this->dice->pick(count($open) > 1 && $this->dice->chance(90) ? array_slice($open, 0, -1) : $open);
    }

    private function jump(): string
    {
        if ($this->module->risks(2)) {
            return Op::UNREACHABLE;
        }
        if ($this->dice->chance(5)) {
            return $this->expressions($this->results) . Op::RETURN;
        }
        $label = $this->label();
        return $this->dice->chance(60)
            ? $this->expressions($this->labels[$label]) . Op::with(Op::BR, $label)
            : $this->branchTable($label);
    }

    private function branchTable(int $default): string
    {
        $types = $this->labels[$default];
        $alike = array_keys(array_slice($this->labels, 0, max($default + 1, count($this->labels) - 1)), $types, true);
        $targets = [];
        for ($left = $this->dice->pick([0, 1, 3, 6, 20]); $left > 0; $left--) {
            $targets[] = Binary::unsigned($this->dice->pick($alike));
        }
        return $this->expressions($types) . $this->masked($this->dice->pick([3, 7, 31, -1]))
            . Op::BR_TABLE . Binary::vector($targets) . Binary::unsigned($default);
    }

    private function structure(string $parameters, string $results): string
    {
        $type = $this->blockType($parameters, $results);
        $arm = fn () => $this->within([$results], fn () => $this->sequence($parameters, $results));
        $choice = $this->dice->between(0, 9);
        return match (true) {
            $choice < 3 && $this->counters !== [] => $this->loop($parameters, $results),
            $choice < 5 => Op::BLOCK . $type . $arm() . Op::END,
            $choice < 6 => $this->cases($parameters, $results),
            $parameters === $results && $choice < 9 => $this->condition() . Op::IF . $type . $arm() . Op::END,
            default => $this->condition() . Op::IF . $type . $arm() . Op::ELSE . $arm() . Op::END,
        };
    }

    /** A `switch` of C: blocks in each other, with the table in the innermost. */
    private function cases(string $parameters, string $results): string
    {
        $count = $this->dice->between(2, 5);
        $code = str_repeat(Op::BLOCK . $this->blockType($parameters, $results), $count);
        $code .= $this->within(array_fill(0, $count, $results), fn () => $this->branchTable($count - 1));
        while (--$count > 0) {
            $labels = array_fill(0, $count, $results);
            $code .= Op::END . $this->within($labels, fn () => $this->sequence($results, $results));
        }
        return $code . Op::END;
    }

    /** One that counts at its end has no other way back. One that counts at its start may have any number. */
    private function loop(string $parameters, string $results): string
    {
        $counter = array_pop($this->counters);
        $type = $this->blockType($parameters, $results);
        $rounds = $this->dice->chance(50) ? Op::i32($this->dice->between(1, 6)) : $this->rounds(3);
        $code = $rounds . Op::with(Op::LOCAL_SET, $counter);
        $count = $this->countDown($counter);
        if ($this->dice->chance(50)) {
            $round = fn () => $this->sequence($parameters, $parameters) . $count . Op::with(Op::BR_IF, 0)
                . $this->reshape($parameters, $results);
            $code .= Op::LOOP . $type . $this->within([null], $round) . Op::END;
        } else {
            $round = fn () => $this->sequence($parameters, $parameters) . $this->condition() . Op::with(Op::BR_IF, 0)
                . $this->sequence($parameters, $results);
            $code .= Op::BLOCK . $type . Op::LOOP . $type . $count . Op::i32(0) . Op::I32_LT_S
                . Op::IF . Op::NO_TYPE . $this->leaves($results) . Op::with(Op::BR, 2) . Op::END
                . $this->within([$parameters, $results], $round) . Op::END . Op::END;
        }
        $this->counters[] = $counter;
        return $code;
    }

    private function rounds(int $mask): string
    {
        return $this->masked($mask) . Op::i32(1) . Op::I32_ADD;
    }

    private function countDown(int $counter): string
    {
        return Op::with(Op::LOCAL_GET, $counter) . Op::i32(1) . Op::I32_SUB . Op::with(Op::LOCAL_TEE, $counter);
    }

    private function within(array $labels, callable $write): string
    {
        $outer = $this->labels;
        $this->labels = [...$labels, ...$outer];
        $code = $write();
        $this->labels = $outer;
        return $code;
    }

    private function blockType(string $parameters, string $results): string
    {
        if ($parameters === '' && strlen($results) < 2) {
            return $results === '' ? Op::NO_TYPE : $results;
        }
        return Binary::signed($this->module->signature($parameters, $results));
    }

    private function call(string &$stack): string
    {
        $module = $this->module;
        if ($this->dice->chance(20)) {
            $stack .= Binary::I32;
            return $this->callChangingTable();
        }
        $function = $this->dice->between(0, count($module->functions) - 1);
        [$parameters, $results] = $module->functions[$function];
        $stack .= $results;
        $code = $this->expressions($parameters);
        if ($this->dice->chance(65)) {
            return $code . Op::with(Op::CALL, $function);
        }
        return $code . ($module->risks(6) ? $this->masked($this->dice->pick([7, 15, -1])) : Op::i32($function))
            . Op::with(Op::CALL_INDIRECT, $module->signature($parameters, $results), RandomModule::FIXED_TABLE);
    }

    private function callChangingTable(): string
    {
        $signature = $this->module->signature(Binary::I32, Binary::I32);
        $call = Op::with(Op::CALL_INDIRECT, $signature, RandomModule::CHANGING_TABLE);
        if ($this->module->risks(6)) {
            return $this->expression(Binary::I32) . $this->element() . $call;
        }
        $index = $this->scratch[Binary::I32];
        return $this->element() . Op::with(Op::LOCAL_TEE, $index)
            . Op::with(Op::TABLE_GET, RandomModule::CHANGING_TABLE) . Op::REF_IS_NULL
            . Op::IF . Binary::I32 . Op::i32(-1)
            . Op::ELSE . $this->leaf(Binary::I32) . Op::with(Op::LOCAL_GET, $index) . $call . Op::END;
    }
}
