<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

use Packed\Tests\Support\Dice;

/** Writes a random marked function that always ends, with its callees and classes. World.php has its arguments. */
final class Functions
{
    public const MARK = '#[\Packed\Compile] ';

    /** Where opcache knows a variable's type, it rewrites the opcodes that use it. */
    private const CASTS = '$i = (int) $i; $j = (int) $j; $n = (int) $n; $f = (float) $f; $s = (string) $s;';

    private const TOPICS = [Topics::OBJECTS, Topics::SLICES, Topics::TABLES, Topics::FRAMES, Topics::IDIOMS];

    private const TWICE = self::MARK . 'function twice(int|float $number): int|float { return 2 * $number; }';
    private const BASE = 'const RANK = 1; public static int $total = 0; private int $secret = 5; '
        . self::MARK . 'public function plus(int $number): int|float { return $this->count + $number; }';
    private const CHILD = 'const RANK = 2; public static int $total = 9;';

    private readonly Dice $dice;

    private function __construct(private readonly int $seed)
    {
        $this->dice = new Dice($seed);
    }

    /** A script that prints a line for each function, about all that its calls did. */
    public static function script(int $firstSeed, int $count, bool $isMarked = true): string
    {
        return self::scriptOf(range($firstSeed, $firstSeed + $count - 1), $firstSeed, $isMarked);
    }

    /** @param int $manner decides on strict types and a namespace */
    public static function scriptOf(array $seeds, int $manner, bool $isMarked): string
    {
        $script = '<?php ' . ($manner % 3 === 0 ? 'declare(strict_types=1); ' : '')
            . ($manner % 2 === 0 ? 'namespace Generated; ' : '')
            . 'use Packed\Endian; use Packed\Tests\Compile\Generator\{Holder, Intruder, Witness, World};'
            . 'require ' . var_export(__DIR__ . '/surroundings.php', true) . ";\n" . self::TWICE . "\n";
        foreach ($seeds as $seed) {
            $script .= preg_replace('/\b(Base|Child|Value|Heir|callee\d)\b/', "\$1_$seed", (new self($seed))->write());
        }
        return ($isMarked ? $script : str_replace(self::MARK, '', $script)) . 'World::finish();';
    }

    private function write(): string
    {
        $isAlone = $this->dice->chance(20);
        $isMethod = !$isAlone && $this->dice->chance(35);
        $topics = $isAlone ? [] : array_map(fn () => $this->dice->pick(self::TOPICS), range(0, $this->seed & 1));
        $oddness = $this->dice->pick($isAlone ? [0, 0, 10, 40] : [0, 0, 0, 0, 5, 20]);
        $callees = new Callees($this->dice, $oddness, array_merge_recursive(...$topics));
        for ($left = $isAlone ? 0 : $this->dice->pick([0, 1, 2, 2, 3, 4]); $left > 0; $left--) {
            $callees->add("callee$left", $isMethod || $left > 1);
        }
        $statements = $callees->statements($isMethod, $this->dice->chance(25) ? Topics::YIELDS : []);
        $body = $this->withReturn("\$k = 0;\n" . ($this->dice->chance(50) ? self::CASTS . "\n" : '')
            . ($isAlone ? $statements->block(1, false) . $statements->loop(2) : $this->rounds($statements, $topics)));

        ['' => $functions, 'Base' => $base, 'Child' => $child] = $callees->code;
        $name = "f$this->seed";
        $names = array_diff(Variables::usedIn($body), $isMethod ? ['k', 'o'] : ['k']);
        $parameters = Variables::list($names);
        if ($isMethod) {
            $base .= self::MARK . "public function $name($parameters) {\n" . Variables::onThis($body) . "}\n";
            $functions .= "function $name(\$o, $parameters) { return \$o->$name($parameters); }\n";
        } else {
            $functions .= self::MARK . "function $name($parameters) {\n$body}\n";
        }
        return ValueClasses::write($this->dice) . 'class Base extends Holder { ' . self::BASE . "\n$base}\n"
            . 'final class Child extends Base { ' . self::CHILD . "\n$child}\n$functions"
            . "World::exercise($name(...), $this->seed, Base::class, Child::class, Value::class);\n";
    }

    /** A loop that is long enough for a surprise to come after many quiet rounds, and often to outlast it. */
    private function rounds(Statements $statements, array $topics): string
    {
        $round = '';
        foreach ($topics as $topic) {
            $round .= $statements->line($this->dice->pick($topic['opening']), 0);
        }
        $round .= $statements->simple(2) . $statements->simple(1) . $statements->block(1, true);
        if ($this->dice->chance(50)) {
            $round = "try {\n$round} catch (\\Throwable \$error) { note(\$error); unset(\$error); }\n";
        }
        return "for (\$round = 0; \$round < 16; \$round++) { \$k = \$round & 7;\n$round}\n";
    }

    private function withReturn(string $body): string
    {
        // What is not returned may be dead, which the compiler treats differently.
        $returned = array_filter(array_diff(Variables::usedIn($body), ['witness']), fn () => $this->dice->chance(55));
        return $body . 'return [' . Variables::list($returned) . "];\n";
    }
}
