<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Generator;

use Packed\Tests\Support\Dice;

/** Generated source files. Each returns its sites as callables, for Runtime\Runner. */
final class Program
{
    private const SITES_PER_FILE = 40;

    private const SIGNATURES = [
        '$s, $o, $v, $f, $k, $p', '$s, $o, $v, $f, $k, $p', '&$s, &$o, &$v, &$f, $k, $p',
        'string $s, int $o, $v, $f, int $k, $p',
    ];

    private const ENDING = 'return [$r ?? null, $x ?? null, $y ?? null, $z ?? null, $o ?? null];';

    /** @var array<string, string> source code by file name */
    public array $files = [];

    /** @var list<Site> */
    public array $sites = [];

    private readonly Dice $dice;
    private readonly Expressions $expressions;
    private readonly Contexts $contexts;

    public function __construct(public readonly int $seed, int $size)
    {
        $this->dice = new Dice($seed);
        $this->expressions = new Expressions($this->dice);
        $this->contexts = new Contexts($this->dice);
        while (count($this->sites) < $size) {
            $this->addFile(count($this->files));
        }
    }

    private function addFile(int $number): void
    {
        $file = sprintf('unit%04d.php', $number);
        $scope = Scope::numbered($number, $this->dice);
        $source = "<?php $scope->opening\n\$sites = [];\n";
        for ($i = 0; $i < self::SITES_PER_FILE; $i++) {
            if ($i * 2 === self::SITES_PER_FILE) {
                $source .= "\$sites['midway'] = static function () { $scope->midway };\n";
            }
            $shape = $this->dice->pick([Shape::Element, ...Shape::cases()]);
            $code = $this->declaration(count($this->sites), $shape);
            $this->sites[] = new Site($shape, $scope, $file, substr_count($source, "\n") + 1, $code);
            $source .= "$code\n";
        }
        $this->files[$file] = "{$source}return \$sites;\n$scope->closing\n";
    }

    /** Functions, methods and closures differ in how they keep the cache that names are bound in. */
    private function declaration(int $id, Shape $shape): string
    {
        $statements = $this->contexts->around($shape, $this->expressions->of($shape));
        $rest = "({$this->dice->pick(self::SIGNATURES)}) {\n    $statements\n    " . self::ENDING . "\n}";
        $entry = "\$sites[$id] =";
        return $this->dice->pick([
            "function site$id$rest $entry site$id(...);",
            "function site$id$rest $entry site$id(...);",
            "$entry static function $rest;",
            "class Site$id { function run$rest } $entry [new Site$id(), 'run'];",
            "trait Part$id { static function run$rest } class Site$id { use Part$id; } $entry Site$id::run(...);",
        ]);
    }
}
