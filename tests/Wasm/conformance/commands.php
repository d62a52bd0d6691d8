<?php

/**
 * Turns the output of wast2json, on standard input, into lines for driver.c. Each starts with its line in the
 * script. Instances are numbered from 1, names are in hexadecimal after an "x", and a list starts with its length.
 */

declare(strict_types=1);

$name = static fn (string $text): string => 'x' . bin2hex($text);

$values = static fn (array $values): string => implode(' ', [
    count($values),
    ...array_map(static fn (array $value) => "$value[type] $value[value]", $values),
]);

$trap = static fn (array $command): string => match (preg_replace('/ \d+$/', '', $command['text'])) {
    'unreachable' => 'UNREACHABLE',
    'out of bounds memory access' => 'MEMORY_BOUNDS',
    'out of bounds table access', 'undefined element' => 'TABLE_BOUNDS',
    'uninitialized element' => 'NULL_FUNCTION',
    'indirect call type mismatch' => 'WRONG_SIGNATURE',
    'integer divide by zero' => 'DIVISION_BY_ZERO',
    // The standard has one text for a quotient and for a float that does not fit.
    'integer overflow' => str_contains($command['action']['field'], 'trunc') ? 'CONVERSION' : 'OVERFLOW',
    'invalid conversion to integer' => 'CONVERSION',
    'call stack exhausted' => 'STACK_OVERFLOW',
};

$newest = 0;
$numbers = [];
foreach (json_decode(stream_get_contents(STDIN), true, flags: JSON_THROW_ON_ERROR)['commands'] as $command) {
    if ($command['type'] === 'module') {
        $numbers[$command['name'] ?? ''] = ++$newest;
    }
    $module = $command['action']['module'] ?? $command['name'] ?? null;
    $instance = $module === null ? $newest : $numbers[$module];
    $action = isset($command['action'])
        ? "$instance {$name($command['action']['field'])} {$values($command['action']['args'] ?? [])}"
        : '';

    echo $command['line'], ' ', ($command['module_type'] ?? '') === 'text' ? 'text' : match ($command['type']) {
        'module' => "module $command[filename] $instance",
        'register' => "register $instance {$name($command['as'])}",
        'action' => "action $action",
        'assert_return' => "return $action {$values($command['expected'])}",
        'assert_trap', 'assert_exhaustion' => "trap $action {$trap($command)}",
        'assert_malformed', 'assert_invalid' => "refused $command[filename] {$name($command['text'])}",
        'assert_unlinkable' => "unlinkable $command[filename]",
        'assert_uninstantiable' => "uninstantiable $command[filename] {$trap($command)}",
    }, "\n";
}
