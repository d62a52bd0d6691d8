<?php

declare(strict_types=1);

namespace Packed\Tests\Export;

use Packed\Tests\Support\Dice;

/**
 * Writes random functions in the subset, a statement to a line. What stands in «» is a check of Strict, which makes
 * PHP throw where a module does; the exported text has none.
 */
final class Generator
{
    public const ARRAYS = ['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Int64', 'Float32', 'Float64'];
    public const INTS = [
        0, 1, -1, 2, 3, 7, 8, 31, 32, 63, 64, 127, 128, 255, 256, 65535, -128, 1000, 0x7fffffff, 0x80000000, 0xffffffff,
        1 << 32, 1 << 53 | 1, 3037000500, PHP_INT_MAX, PHP_INT_MAX - 1, -PHP_INT_MAX,
    ];
    public const FLOATS = [0.0, -0.0, 0.5, -1.5, 2.5, 1e-7, 255.0, 3.4028235677973366e38, 2.0 ** 63, -1e300];
    public const STRINGS = ['', 'a', '0', '7', 'abc', '10', '1e1', ' 10', '9 ', '1e', '.', "\0\xff\x80 and some more"];

    private const VARIABLES = ['int' => ['$a', '$b', '$c'], 'float' => ['$x', '$y'], 'string' => ['$s', '$t']];

    /** @var list<array{string, string}> the element and the result of each function so far */
    public array $functions = [];
    private string $element;
    private int $loops = 0;
    private int $serial = 0;

    public function __construct(private readonly Dice $dice)
    {
    }

    public function file(int $count): string
    {
        $text = "declare(strict_types=1); namespace {NAMESPACE};\nuse Packed\\Uint64 as U;\n"
            . "const MASK = (1 << 12) - 1, TABLE = [3, -1, MASK, PHP_INT_MIN, 2 ** 40], WEIGHTS = [0.5, -M_PI, 1e9];\n";
        for ($number = 0; $number < $count; $number++) {
            $this->element = $this->dice->pick(self::ARRAYS);
            $array = "\\Packed\\{$this->element}Array";
            $result = $this->dice->pick(['int', 'int', 'float', 'string', 'string', 'bool', $array]);
            $text .= "{MARK} function f$number(int \$a, int \$b, float \$x, string \$s, $array \$p): $result {\n"
                . "\$c = 5; \$y = 0.25; \$t = 'text'; \$own = new $array(3); \$q = \$own;\n"
                . "if (\$b !== 3) { \$maybe = 9; }\n"
                . $this->statements(0, 6)
                . 'return ' . ($result === $array ? $this->dice->pick(['$own', '$q']) : $this->summary($result))
                . ";\n}\n";
            $this->functions[] = [$this->element, $result];
        }
        return $text;
    }

    private function summary(string $type): string
    {
        return match ($type) {
            'int' => 'U::add($a ^ U::multiply($b, 31), U::multiply($c, 1009)) ^ strlen($s) ^ count($own)',
            'float' => '$x + $y',
            'string' => '"$s|$t|$a|$c"',
            'bool' => $this->expression('bool', 0),
        };
    }

    private function statements(int $depth, int $most = 3): string
    {
        for ($text = '', $count = $this->dice->between(1, $most); $count > 0; $count--) {
            $text .= $this->fill($this->dice->pick($this->statementForms($depth)), $depth) . "\n";
        }
        return $text;
    }

    private function statementForms(int $depth): array
    {
        $value = str_starts_with($this->element, 'Float') ? '<float>' : '<int> & 127';
        $forms = [
            '<$int> = <int>;', '<$int> = <int>;', '<$float> = <float>;', '<$string> = <string>;',
            '$c ^= <int>;', '$c += <int>; «int($c);»', '$a++; «int($a);»', '$c = $b--; «int($b);»', '$y *= <float>;',
            '<$string> .= <byte>;', '$t .= <string>; $t = substr($t, -40);', '$s = $s . <byte> . \'-\';', '$t = $s;',
            '$t .= \'ab\'; $t[<small> & 1] = <byte>;', '$s .= \'.\'; $s[-1] = <byte>;', '$t = ($s .= \'!\');',
            "\$p[<small>] = $value;", "\$own[] = $value;", "\$q[<small> & 1] = $value;", '$p[1] = <int>;',
            ...($this->element === 'Int64' ? [] : ['$q[0]++;']), '$q = $p;',
            '[$a, $c] = [$c, <int>];', '[$p[0], $p[1]] = [$p[1], $p[0]];',
            ...($this->loops > 0 ? ['if (<bool>) { break; }', "if (<bool>) { continue $this->loops; }"] : []),
        ];
        return $depth >= 2 ? $forms : [
            ...$forms,
            "if (<bool>) {\n<block>}", "if (<bool>) {\n<block>} elseif (<bool>) {\n<block>} else {\n<block>}",
            "for (\$i# = 0; \$i# < 4; \$i#++) {\n\$c ^= \$i#;\n<body>}",
            "\$i# = 3; while (\$i#-- > 0) {\n<body>}",
            "\$i# = 0; do {\n<body>} while (++\$i# < 3);",
            "foreach (TABLE as \$i# => \$b) {\n<body>}",
            "foreach (\$q as \$i# => \$v#) { if (\$i# > 5) { break; } \$y += \$v#;\n<body>}",
            "switch (<small>) { case 0: case 2:\n<block>default:\n<block>break; case 1:\n<block>}",
            "\$i# = 4; if (<bool>) { goto second#; } first#:\n<block>second#:\n<block>"
                . "if (\$i#-- > 0) { if (<bool>) { goto first#; } goto second#; }",
        ];
    }

    private function expression(string $type, int $depth): string
    {
        $leaves = match ($type) {
            'int' => ['<$int>', '<$int>', '<small>', $this->literal(self::INTS), 'MASK'],
            'small' => ['0', '1', '2', '3', '(<$int> & 3)'],
            'float' => ['<$float>', '<$float>', $this->literal(self::FLOATS)],
            'string' => ['<$string>', '<$string>', $this->literal(self::STRINGS)],
            'byte' => ["'x'", "'5'", 'chr(<int> & 255)', '($t . \'z\')[-1]'],
            'bool' => ['($a < $b)', '($c & 1) === 1', 'true'],
        };
        $forms = $depth > 4 || $this->dice->chance(25) ? $leaves : $this->expressionForms($type) ?? $leaves;
        return '(' . $this->fill($this->dice->pick($forms), $depth) . ')';
    }

    private function expressionForms(string $type): ?array
    {
        $order = $this->dice->pick(['<', '<=', '>', '>=', '==', '!=']);
        $bits = $this->dice->pick(['&', '|', '^']);
        $binary = $this->dice->pick(['add', 'subtract', 'multiply', 'multiplyHigh', 'compare', 'rotateLeft']);
        $unary = $this->dice->pick(['countOnes', 'leadingZeros', 'trailingZeros']);
        $code = $this->dice->pick(str_split('cCsSnvlLNVqJPiI'));
        $real = $this->dice->pick(str_split('fgGdeE'));
        $element = ['$p[<small>]', '$own[<small> & 1]'];
        $isReal = str_starts_with($this->element, 'Float');
        return match ($type) {
            'int' => [
                '«int»(<int> + <int>)', '«int»(<int> - <int>)', '«int»(<int> * <small>)', '«int»(<int> * <int>)',
                '«int»(-<int>)', "<int> $bits <int>", "<int> $bits <int>", '~<int>', '<int> << (<int> & 127)',
                '<int> >> (<int> & 127)', '<int> >> <int>', '<int> % (<int> | 1)', '<int> % 10', '«int»(<$int> ** 2)',
                'intdiv(<int>, <int> ?: -1)', '<int> <=> <int>', '<float> <=> <float>', 'min(<int>, <int>, 300)',
                'max(<int>, <int>)', '«int»(abs(<int>))', '(int) «whole»(<float>)', '(int) <bool>', 'strlen(<string>)',
                'ord(<byte>)', 'ord(($s . \'abcd\')[<small>])', 'ord($s[-<small>])', 'TABLE[<small>]', 'count($own)',
                "U::$binary(<int>, <int>)", "U::$binary(<int>, <int>)", "U::$unary(<int>)", 'U::divide(<int>, <int>)',
                'U::remainder(<int>, 7)', 'U::shiftRight(<int>, <int> & 127)', '<bool> ? <int> : <int>', '$maybe',
                "unpack('$code', \$s . '01234567', <small>)[1]", "unpack('{$code}n', \$s)['n']",
                'match (<small>) { 0, 1 => <int>, 2 => <int>, 3 => 7 }', 'strcmp(<string>, <string>) <=> 0',
                ...($isReal ? [] : $element), ...$this->calls('int'),
            ],
            'float' => [
                '<float> + <float>', '<float> - <int>', '<int> * <float>', '<float> / <float>', '-<float>',
                '(float) (<int> / <int>)', 'floor(<float>)', 'ceil(<int> / 4)', 'sqrt(<float>)', 'abs(<float>)',
                'fdiv(<float>, <small>)', 'max(«number»(<float>), 0.0)', 'min(«number»(<float>), 1.0)',
                'WEIGHTS[<small> % 3]', "unpack('$real', \$t . '01234567')[1]", '<bool> ? <float> : <float>',
                ...($isReal ? $element : []), ...$this->calls('float'),
            ],
            'string' => [
                '<string> . <byte>', '<byte> . <int> . \'.\'', 'substr(<string>, <int>)', '<byte>', '"[$c]"',
                'substr(<string>, -<small>, <small>)', 'substr(<string>, <small>, -<small>)',
                'str_repeat(substr(<string>, 0, 3), <small>)', '<bool> ? <string> : <string>', '<string> ?: \'no\'',
            ],
            'bool' => [
                "<int> $order <int>", "<float> $order <float>", "<int> $order <float>", "<byte> $order <byte>",
                "«left»(<string>) $order «right»(<string>)", '<string> === <string>', '<string> !== <byte>',
                '<bool> && <bool>', '<bool> || <bool>', '!<int>', '<bool> xor <string>', '(bool) «number»(<float>)',
                'is_nan(<float>)', 'is_finite(<float>)', 'is_infinite(<float>)', '$q === $p',
            ],
            default => null,
        };
    }

    /** One earlier function at most, so that a call's work stays small. */
    private function calls(string $result): array
    {
        $number = array_search([$this->element, $result], $this->functions, true);
        return $number === false ? [] : ["f$number(<int>, <small>, <float>, <string>, \$p)"];
    }

    private function literal(array $values): string
    {
        $value = $this->dice->pick($values);
        return is_string($value)
            ? '"' . preg_replace('/../', '\x$0', bin2hex($value)) . '"'
            : var_export($value, true);
    }

    private function fill(string $form, int $depth): string
    {
        $form = str_replace('#', (string) ++$this->serial, $form);
        return preg_replace_callback('/<(\$?)([a-z]+)>/', function (array $match) use ($depth): string {
            if ($match[2] === 'block' || $match[2] === 'body') {
                // `continue` counts a switch as a level, so a plain block starts afresh.
                [$outer, $this->loops] = [$this->loops, $match[2] === 'body' ? $this->loops + 1 : 0];
                $text = $this->statements($depth + 1);
                $this->loops = $outer;
                return $text;
            }
            return $match[1] ? $this->dice->pick(self::VARIABLES[$match[2]]) : $this->expression($match[2], $depth + 2);
        }, $form);
    }
}
