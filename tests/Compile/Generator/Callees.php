<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

use Packed\Tests\Support\Dice;

/** Writes small functions, and methods of Base and Child. Each may call the earlier ones, and some call themselves. */
final class Callees
{
    /** The declared type and the patterns of each kind of result, and the statements that use a call, which is `@`. */
    private const RESULTS = [
        'int' => ['int', ['<byte>', '<byte>', '<int>', '<passed>'], ['<ivar> = @;', '<ivar> ^= @;', '$list[] = @;']],
        'float' => ['float', ['<float>', '<number>'], ['<fvar> = @;', '<fvar> += @;']],
        'bool' => ['bool', ['<bool>'], ['$b = @;', 'if (@) { $j++; }']],
        'text' => ['string', ['<text>', '<slice>'], ['$slice = @;', '$words[<index>] = @;', '$b = $o->name < @;']],
        'any' => ['mixed', ['<any>'], ['$x = @;', '$x = [$i, $s, @, $i, $s];']],
        'count' => ['?int', ['<byte>', 'null', '$count'], ['$count = @;', '$j = @ ?? 0;']],
        'array' => ['array', ['<list>', '[<int>, 1, 2, 3, 4, 5, 6, 7, <int>]'], ['$copy = @;', '[$i, $j] = @;']],
        'pair' => ['array', ['[<int>, <number>]', '[<byte>, <bool>, <any>]'], ['[$i, $x] = @;', '$j = @[0];']],
        'value' => ['Value', ['<new>', '$v', '(<rare> ? $maybe : $v)'], ['$v = @;', '$j = @->id;']],
        'optional' => ['?Value', ['<optional>'], ['$maybe = @;', '$count = @?->id;']],
        'view' => ['\Packed\Struct', ['<record>'], ['$row = @;', '$j = @->id;']],
        'window' => ['\Packed\Reader', ['$part', '$part->window(2)'], ['$twin = @;', '$j = @->remaining();']],
        'guest' => ['?Witness', ['<witness>', '$witness'], ['$witness = @;', '$b = !@;']],
        'nothing' => ['void', [''], ['@;']],
    ];

    private const KINDS = [
        'int', 'int', 'int', 'int', 'int', 'text', 'text', 'text', 'float', 'bool', 'any', 'count', 'array', 'value',
        'pair', 'optional', 'view', 'window', 'guest', 'nothing', 'nothing',
    ];

    /** The modifiers of each form, how any code calls it, and how a method of Base does. */
    private const FORMS = [
        'function' => ['', [''], []],
        'method' => ['public ', ['$o->', '$o->', '$o->next->', '($k & 1 ? $o : $o->next)->', '$o?->'], ['self::']],
        'private' => ['private ', [], ['$o->', '$o->', '$o->next->']],
        'static' => ['public static ', ['Base::', 'Child::', '$o::'], ['self::', 'static::', 'static::']],
    ];

    /** The source, by the class that it belongs in. */
    public array $code = ['' => '', 'Base' => '', 'Child' => ''];
    /** The patterns of the calls by kind: those for any code, and those for methods of Base. */
    private array $calls = [[], []];
    private bool $hasLoop = false;

    public function __construct(
        private readonly Dice $dice,
        private readonly int $oddness,
        private readonly array $topics,
    ) {
    }

    /** Statements that may call all that is written so far. */
    public function statements(bool $isInBase, array $ownTopic = []): Statements
    {
        $calls = $isInBase ? array_merge_recursive(...$this->calls) : $this->calls[0];
        $topics = $isInBase ? array_merge_recursive($this->topics, Topics::IN_CLASS) : $this->topics;
        return new Statements($this->dice, $this->oddness, array_filter([$topics, $calls, $ownTopic]));
    }

    public function add(string $name, bool $mayBePrivate): void
    {
        $kind = $this->dice->pick(self::KINDS);
        $form = $this->dice->pick(['function', 'function', 'method', 'static', $mayBePrivate ? 'private' : 'method']);
        [$modifiers, $anywhere, $inBase] = self::FORMS[$form];
        $hasThis = $form === 'method' || $form === 'private';
        $body = $this->body($kind, $hasThis, $form === 'static');
        $names = Variables::usedIn($body);
        [$parameters, $arguments] = $this->signature($names);
        // Once for each function, since recursion multiplies the time as a loop does.
        if (!$this->hasLoop && $this->dice->chance(15)) {
            $this->hasLoop = true;
            $self = ['function' => '', 'static' => 'static::'][$form] ?? '$this->';
            $call = "$self$name(" . implode(', ', ['$depth - 1', ...array_map(fn ($name) => "\$$name", $names)]) . ')';
            $step = $this->dice->pick($kind === 'nothing' ? ['@;'] : ['return @;', '$inner = @; note($inner);', '@;']);
            $body = 'if ($depth > 0) { ' . str_replace('@', $call, $step) . " }\n$body";
            array_unshift($parameters, 'int $depth');
            array_unshift($arguments, '$k & 3');
            $names = ['depth', ...$names];
        }
        $type = $this->dice->chance(70) ? ': ' . self::RESULTS[$kind][0] : '';
        $head = "{$modifiers}function $name(" . implode(', ', $parameters) . ")$type";
        $this->code[$form === 'function' ? '' : 'Base'] .= "{$this->mark()}$head {\n$body}\n";
        if ($form !== 'function' && $this->dice->chance(50)) {
            $inherited = $form === 'private' ? null : "parent::$name(" . Variables::list($names) . ')';
            $this->code['Child'] .= "{$this->mark()}$head {\n{$this->override($kind, $inherited)}}\n";
        }
        foreach ([$anywhere, $inBase] as $scope => $prefixes) {
            foreach ($prefixes as $prefix) {
                $this->offer($scope, $kind, "$prefix$name(" . implode(', ', $this->someOf($arguments)) . ')');
            }
        }
    }

    private function mark(): string
    {
        return $this->dice->chance(85) ? Functions::MARK : '';
    }

    private function body(string $kind, bool $hasThis, bool $isStatic): string
    {
        $statements = $this->statements($hasThis);
        $result = fn () => 'return ' . $this->dice->pick(self::RESULTS[$kind][1]) . ';';
        $body = $isStatic && $this->dice->chance(50) ? "static::\$total ^= static::RANK;\n" : '';
        for ($count = $this->dice->pick([0, 0, 1, 1, 2, 3]); $count > 0; $count--) {
            $body .= match ($this->dice->between(0, 5)) {
                0, 1 => $statements->line($this->dice->pick(Topics::SURPRISES), 0),
                2 => $statements->line("if (<bool>) { {$result()} }", 1),
                default => $statements->simple(1),
            };
        }
        if (!$this->hasLoop && $this->dice->chance(20)) {
            $this->hasLoop = true;
            $body .= $statements->loop(0);
        } elseif ($this->dice->chance(6)) {
            $body = "try {\n$body{$statements->line($result(), 1)}} finally { Holder::\$ticks++; }\n";
        }
        $body .= $statements->line($result(), $this->dice->between(0, 2));
        // A function has one static variable of a name, and a void one returns no value.
        $body = preg_replace('/static \$calls = 0; (?=.*static \$calls)/s', '', $body);
        $body = $kind === 'nothing' ? preg_replace('/return [^;]+;/', 'return;', $body) : $body;
        return $hasThis ? Variables::onThis($body) : $body;
    }

    /** A private method is not overridden, so Child's must never run. */
    private function override(string $kind, ?string $inherited): string
    {
        if ($inherited === null) {
            return "throw new \\Error('the private method of Child');\n";
        }
        $before = $this->dice->pick(['', 'static::$total++;', 'Holder::$ticks += 2;']);
        return "$before\n" . match ($kind) {
            'nothing' => "$inherited;\n",
            'int' => $this->dice->pick(["return $inherited ^ 1;\n", "return static::RANK;\n"]),
            'text' => $this->dice->pick(["return substr($inherited, 1);\n", "return 'child';\n"]),
            default => "return $inherited;\n",
        };
    }

    /** @return array{list<string>, list<?string>} an argument that may be left out ends with a `?` */
    private function signature(array $names): array
    {
        $parameters = $arguments = [];
        $mayHaveDefault = $this->dice->chance(40);
        foreach (array_reverse($names) as $name) {
            [$type, $argument, $constant] = Variables::ALL[$name] + [1 => null, 2 => null];
            $isReference = $name !== 'o' && $name !== 'k' && $this->dice->chance(12);
            if ($isReference) {
                $argument = $type === 'int' ? $this->dice->pick(['<ivar>', '<ivar>', '$list[1]', '$o->count']) : null;
            }
            $mayHaveDefault = $mayHaveDefault && $constant !== null && $this->dice->chance(70);
            $type = $this->dice->mostly([$type, $type, ''], [$type === 'int' ? 'int|float' : $type], 20);
            $type = $type === 'string' && $this->dice->chance(15) ? '?string' : $type;
            $parameters[] = ltrim("$type " . ($isReference ? '&' : '') . "\$$name")
                . ($mayHaveDefault ? " = $constant" : '');
            $arguments[] = ($argument ?? "\$$name") . ($mayHaveDefault ? '?' : '');
        }
        return [array_reverse($parameters), array_reverse($arguments)];
    }

    private function someOf(array $arguments): array
    {
        while (str_ends_with((string) end($arguments), '?') && $this->dice->chance(60)) {
            array_pop($arguments);
        }
        return array_map(fn ($argument) => rtrim($argument, '?'), $arguments);
    }

    private function offer(int $scope, string $kind, string $call): void
    {
        if (in_array($kind, ['int', 'float', 'bool', 'text', 'any', 'value'], true)) {
            $this->calls[$scope][$kind][] = $call;
        }
        foreach ([...self::RESULTS[$kind][2], '@;'] as $use) {
            $this->calls[$scope]['statement'][] = str_replace('@', $call, $use);
        }
    }
}
