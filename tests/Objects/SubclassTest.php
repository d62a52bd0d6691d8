<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** PHP cannot stop a program from extending TypedArray, nor reflection from making an object of that class. */
final class SubclassTest extends TestCase
{
    public function testASubclassKeepsItsPropertiesButNeverGetsElements(): void
    {
        $result = Php::run(<<<'PHP'
            class Mine extends Packed\TypedArray { public string $label = 'mine'; }
            $mine = (new ReflectionClass(Mine::class))->newInstanceWithoutConstructor();
            echo $mine->label, ' ', count($mine), "\n";
            try {
                unserialize('O:4:"Mine":2:{s:7:"version";i:1;s:5:"bytes";s:1:"x";}');
            } catch (Packed\DecodeException $fault) {
                echo $fault->getMessage();
            }
            PHP);
        self::assertSame(
            ["mine 0\nCannot unserialize Mine: the class has no element type", '', 0],
            [$result->stdout, $result->stderr, $result->exitCode],
        );
    }
}
