<?php

declare(strict_types=1);

namespace Packed\Tests\Cli;

use Packed\Schema;

/** That PHPStan accepts the output is checked by scripts/lint, with the files in phpstan/. */
final class StubsTest extends CliTestCase
{
    private const SAMPLE = __DIR__ . '/phpstan/sample.h';

    public function testTheDeclaredTypesAreThoseThatFieldsHave(): void
    {
        $source = self::packed('stubs', self::SAMPLE)->stdout;
        preg_match('~/\*\*((?:\n \* @property.*)+)\n \*/\n.*\nfinal class Shape ~', $source, $comment);
        preg_match_all('/@property(?:-read)? \\\\?(\S+) \$(\w+)/', $comment[1], $tags);
        $declared = preg_replace(['/^Point$|^list_$|^Shape_value$/', '/^PointArray_2$/'], [
            'Packed\Struct',
            'Packed\StructArray',
        ], array_combine($tags[2], $tags[1]));

        $shape = Schema::parse(file_get_contents(self::SAMPLE))->layout('Shape')->new();
        $this->assertSame(array_map(get_debug_type(...), iterator_to_array($shape)), $declared);
    }

    public function testReservedAndClashingNamesGiveValidPhp(): void
    {
        $header = $this->file('a.h', 'struct class { int this; }; struct Class { int a; }; struct class_ { int b; };
            struct string { int c; }; struct Struct { int d; }; struct x { int e; }; typedef struct { int f; } x;');
        $result = self::packed('stubs', $header, '--namespace=App\Records');
        preg_match_all('/^final class (\w+) extends \\\\Packed\\\\Struct$/m', $result->stdout, $classes);

        $this->assertOutcome(0, "<?php%anamespace App\\Records;%acannot name the field this%a", '', $result);
        $this->assertSame(['class_', 'Class__2', 'class__3', 'string_', 'Struct', 'x', 'x_2'], $classes[1]);
        $lint = [PHP_BINARY, '-n', '-l', $this->file('stubs.php', $result->stdout)];
        $this->assertStringStartsWith('No syntax', shell_exec(implode(' ', array_map(escapeshellarg(...), $lint))));
    }

    public function testEachTypedColumnHasTheDeclaredClass(): void
    {
        $source = self::packed('stubs', self::SAMPLE)->stdout;
        preg_match('/final class ProductArray .*?@phpstan-return (.*?)\n/s', $source, $type);
        preg_match_all('/\$path is (\S+) \? \\\\(\S+)/', $type[1], $conditions, PREG_SET_ORDER);
        $products = Schema::parse(file_get_contents(self::SAMPLE))->layout('Product')->newArray();

        $this->assertCount(7, $conditions);
        foreach ($conditions as [, $paths, $class]) {
            foreach (explode('|', $paths) as $path) {
                $this->assertInstanceOf($class, $products->column(trim($path, "'")));
            }
        }
    }

    public function testNestingDoesNotMultiplyTheOutput(): void
    {
        $source = 'struct s0 { char a, b; };';
        for ($level = 1; $level <= 16; $level++) {
            $source .= "struct s$level { struct s" . $level - 1 . ' a, b; };';
        }
        $result = self::packed('stubs', $this->file('a.h', $source));

        $this->assertStringContainsString('final class s16Array ', $result->stdout);
        $this->assertLessThan(200_000, strlen($result->stdout));
    }

    public function testARecordThatCannotBeLaidOutIsLeftOut(): void
    {
        $header = $this->file('a.h', 'struct bad { wat_t x; }; struct good { int y; };');

        $this->assertOutcome(1, '%afinal class good %a', "packed: $header: bad: %a", self::packed('stubs', $header));
    }

    public function testTheNamespaceIsChecked(): void
    {
        foreach (['', 'a b', 'Packed', 'A\\\\B'] as $name) {
            $result = self::packed('stubs', self::SAMPLE, "--namespace=$name");
            $this->assertOutcome(2, '', "packed: --namespace takes %s\n", $result);
        }
    }
}
