<?php

declare(strict_types=1);

namespace Packed\Bench;

/** Ordinary test cases for PHPUnit 9 to 11, which do not use the extension. */
final class PlainTests
{
    public const CLASSES = 100;
    public const TESTS_PER_CLASS = 30;

    /** Each `@` is the number of the test. */
    private const BODIES = [
        '$words = explode(" ", str_repeat("one two ", @) . "three"); sort($words);
            $this->assertCount(2 * @ + 1, $words); $this->assertContains("three", $words);',
        '$order = ["id" => @, "lines" => array_map(fn ($n) => ["sku" => "s$n", "price" => $n / 4], range(1, 8))];
            $this->assertEquals($order, json_decode(json_encode($order), true));',
        '$list = $this->createMock(Countable::class); $list->expects($this->once())->method("count")->willReturn(@);
            $this->assertSame(@, count($list));',
        '$this->expectException(DivisionByZeroError::class); intdiv(@, 0);',
        'for ($n = 0; $n < 10; $n++) { $this->assertMatchesRegularExpression("/^\d+-\d$/", "@-$n"); }',
        '$make = fn () => (object) ["name" => "user @", "roles" => new ArrayObject(["reader", "writer"])];
            $this->assertEquals($make(), $make()); $this->assertNotSame($make(), $make());',
    ];

    /** @return array<string, string> the source of each file, by name */
    public static function files(): array
    {
        $files = [];
        for ($class = 0; $class < self::CLASSES; $class++) {
            $methods = '';
            for ($test = 0; $test < self::TESTS_PER_CLASS; $test++) {
                $body = str_replace('@', (string) ($class + $test), self::BODIES[$test % count(self::BODIES)]);
                $methods .= "public function test$test(): void { $body }\n";
            }
            $name = "Plain{$class}Test";
            $files["$name.php"] = "<?php final class $name extends PHPUnit\\Framework\\TestCase {\n$methods}\n";
        }
        return $files;
    }
}
