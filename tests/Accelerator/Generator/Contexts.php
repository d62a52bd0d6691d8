<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Generator;

use Packed\Tests\Support\Dice;

/** Puts an expression, which stands in place of each `%`, into statements that leave a result in $r. */
final class Contexts
{
    private const USUAL = ['$r = %;', '$r = %;', 'return %;', '%;'];

    private const FOR_ANY = [
        '$r = @(%);', '$r = (%) ?? "none";', '$r = empty(%);', '$r = !(%);', '$r = (%) ?: "falsy";', '$r ??= %;',
        '$r = $k ? (%) : 0;', '$r = $k && (%);', '$r = [%, $o, %];', '$r = [$o, $s, %];', '$r = $o + (%);',
        '$r = (%) === (%);', '$r = "<"; $r .= %;', '$r = $p->say(%);', '$r = $p->say(value: %);', '$r = $p->change(%);',
        '$r = $p->say($p->noisy(1), %, $p->noisy(2));', '$r = $p->nothing?->say(%);', '$r = \is_int(%);',
        '$r = \gettype(%);', '$r = \settype($x, \gettype(%));', '$r = (%)[0] ?? 0;', '$r = (%)->field;',
        '$x = $p->noisy(1); $y = $p->noisy(2); %; echo "after";', '$s = %;', '$o = %;', '$p->typed = %;', '$p[%] = 1;',
        '$p[%] ??= 1;', '$p[%] .= "x";', '$r = isset($p[%]);', 'unset($p[%]);', '$r = (fn () => %)();',
        '$r = (fn &() => %)();', '$r = (function &() use ($s, $o, $v, $f, $k, $p) { return %; })();',
        '$r = (function &() use ($s, $o, $v, $f, $k, $p) { yield %; })();', '$r = yield %;', 'yield (%) => 1;',
        '$r = (function () use (&$s, &$o, $v, $f, $k, $p) { return %; })->call($p);', 'assert(% && false);',
        '\assert((%) === 0);', 'assert(!function () use ($s) { return %; });', 'assert(false, \gettype(%));',
        'if (%) { $r = 1; } else { $r = 2; }', 'switch (%) { case 0: $r = 0; break; default: $r = 1; }',
        '$r = match (%) { 1, 2 => 0 };', 'for ($i = 0; $i < 6; $i++, $o++) { $r[] = %; }', 'for (%; false;) {}',
        'for ($i = 0; $i < 5; $i++) { try { $r[] = %; } catch (\Throwable $e) { $r[] = $e; } }',
        'try { return %; } finally { echo "finally"; }', '%; $r = $p->isTraced() ?: \array_keys(\get_defined_vars());',
        '$r = %; $y = \func_get_args();', 'static $kept = []; $kept[] = %; $r = \array_slice($kept, -2);',
        '$y = &$s; $z = &$o; $r = %;', 'unset($o); $r = %;', 'unset($s); $r = %;', '$s = "constant folding"; $r = %;',
        '$o = 1; $r = %;', 'echo \gettype(%), $missing;', "\$r = [%,\n\$missing];", "\$r = \$missing . (\n%\n);",
        '$r = -(%);', '$r = (array) (%);', '$r = (%) instanceof \stdClass;', '$r = (%)?->field;', '$r = (%)::class;',
        '$r = isset((%)[1]);', 'throw %;', '$r = $p->change($x = %);', '$r = $p->change(@(%));', '$r = [$x] = %;',
        '$r = $p->change([$x] = %);', '$r = $p->change(...[%]);', '$r = (%) ? 1 : 2;', '$r = $missing ?? (%);',
        'for ($i = 0; $i < 2, %; $i++, %) { if ($i) { break; } }', '$x = 1.5; $y = &$x; %;', '$x = &$p->typed; %;',
        '$r = (new \ArrayObject([%]))[0];',
    ];

    private const FOR_PLACES = [
        '$r = isset(%);', '$r = % ?? "none";', '$r = &%;', '$r = [&%];', '% = 5;', '$r = %++;', '$r = --%;', '% .= 1;',
        '$r = % ??= 5;', 'unset(%);', '[%] = [1];', '[&$r] = %;', '$r = \settype(%, "string");', '$r = isset(%[0]);',
        'foreach ([1] as %) {}', 'foreach (% as &$r) {}', '$r = \preg_match("/a/", "a", %);', '%[] = 1;', '$r = @%;',
    ];

    private const FOR_ARRAYS = [
        '$r = %; $r[] = "next";', '$r = %; $r["i"] = $r[1] = "set";', '$r = %; unset($r[1], $r["id"]); $r[] = 0;',
        '$r = %; $x = \array_pop($r); $r[] = 0;', '$r = %; $x = \array_shift($r);', '$r = %; \sort($r);',
        '$r = %; \ksort($r);', '$r = %; $x = \next($r); $y = %;', '$r = %; $x = \end($r); $y = \prev($r);',
        '$r = %; foreach ($r as &$x) { $x = [$x]; } $y = %;', 'foreach (% as $x => $y) { $r[$x] = [$y, \count(%)]; }',
        'foreach (% as &$x) { $r[] = $x; $x = 0; }', '$r = [...%];', '$r = $p->say(0, ...%);', '$r = % + [0 => 0];',
        '$r = \array_is_list(%);', '$r = \json_encode(%);', '$r = \serialize(%);', '$r = (array) (object) %;',
        '$r = %; $x = $r["i"] ?? $r[1];', '$r = %; $x = &$r[1]; $x = 0; $y = %;', '$r = %; $p->change($r); $y = %;',
        '$r = %; $r[0] = 0; $r[-1] = 1;', '$r = %; for ($i = 0; $i < 20; $i++) { $r["n$i"] = $r[] = $i; }',
        '$r = \array_merge(%, %);', '$r = \array_slice(%, 1);', '$r = \array_reverse(%, true);', '$r = % == %;',
        '$r = \array_key_exists(0, %);', '$r = \extract(%, EXTR_PREFIX_ALL, "e");', 'yield from %;', '$r = &%;',
        '[, &$r] = %;', '$r = \array_sum(\array_filter(%, "is_int"));',
    ];

    private const FOR_STRINGS = ['$r = %; $r[0] = "!"; $y = %;', '$r = %; $r .= "!"; $y = %;', '$r = [% => 1];'];

    private const SINCE_VERSION = [
        80300 => ['static $once = %; $r = $once;'],
        80400 => [
            '$r = (new class ($s, $o) { function __construct(public $s, public $o) {} public $hooked { get { '
                . '[$s, $o, $v, $k] = [$this->s, $this->o, 1, 1]; return %; } } })->hooked;',
            '$r = (new class { public $hooked { get => %; } })->hooked;',
            '$r = (new class { public $hooked { &get => %; } })->hooked;',
            '$x = new class { public $hooked { set($s) => %; } }; $x->hooked = $s; $r = $x->hooked; $x = 0;',
        ],
        80500 => [
            '$r = (%) |> $p->say(...);', '$r = (%) |> $p->change(...);', '$r = (%) |> current(...);', '(void) (%);',
            '$r = $s |> (fn ($s) => %);',
            '$r = (function ($c = static function ($s, $o, $v, $f, $k, $p) { return %; }) { return $c; })()'
                . '($s, $o, $v, $f, $k, $p);',
        ],
        80600 => [
            '$r = $p->say(%, ?)($o);', '$r = $p->change(?)(%);', '$r = \array_map($p->say(...), [%]);',
            '$r = \array_map(\gettype(...), %);', '$r = \array_map(\max(?, %), [1, 2]);',
        ],
    ];

    private readonly array $forAny;

    public function __construct(private readonly Dice $dice)
    {
        $known = array_filter(self::SINCE_VERSION, fn (int $since) => PHP_VERSION_ID >= $since, ARRAY_FILTER_USE_KEY);
        $this->forAny = array_merge(self::FOR_ANY, ...$known);
    }

    public function around(Shape $shape, string $expression): string
    {
        $context = $this->dice->pick(match (true) {
            $shape === Shape::Element && $this->dice->chance(15) => self::FOR_PLACES,
            $shape === Shape::WholeArray && $this->dice->chance(60) => self::FOR_ARRAYS,
            $shape === Shape::Pack && $this->dice->chance(15) => self::FOR_STRINGS,
            $shape === Shape::Destructuring && $this->dice->chance(45) => ['%;'],
            $this->dice->chance(50) => $this->forAny,
            default => self::USUAL,
        });
        if (!str_contains($context, 'class') && $this->dice->chance(4)) {
            $expression = preg_replace('/pack\(.*?\K\$[so](?=[,)])/i', '(yield $0)', $expression, 1);
        }
        return str_replace('%', $this->dice->chance(12) ? $this->breakLines($expression) : $expression, $context);
    }

    private function breakLines(string $expression): string
    {
        return preg_replace_callback(
            '/(?<=[(\[]|, | [|+=] )|(?=[)\[\]])/',
            fn () => $this->dice->chance(25) ? "\n" : '',
            $expression,
        );
    }
}
