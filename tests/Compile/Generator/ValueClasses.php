<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

use Packed\Tests\Support\Dice;

/** Writes the classes Value and Heir, whose properties are always the same and whose constructors are not. */
final class ValueClasses
{
    private const FIELDS = [
        'id' => ['int', ''], 'label' => ['string', ''], 'link' => ['?Value', ' = null'], 'weight' => ['float', ' = 2'],
    ];

    private const WORK = [
        'if ($id === 77) { throw new \Exception("unbuilt"); }', 'Base::$total++;', '$id++;', 'note($id);',
        'for ($c = 0; $c < 3; $c++) { $id ^= $c; }', '$label = rtrim($label);',
    ];

    private const HEIRS = [
        '', '', '', 'public function size(): int { return parent::size() + 1; }',
        'public function __construct($id, $label, $link = null, $weight = 3.0) '
            . '{ parent::__construct($id, $label, $link, $weight); }',
        'public function __destruct() { note("heir"); }',
    ];

    public static function write(Dice $dice): string
    {
        $isReadonlyClass = $dice->chance(25);
        $isTyped = $isReadonlyClass || $dice->chance(80);
        $modifiers = $isTyped && $dice->chance(40) ? 'public readonly' : 'public';
        $promotion = $dice->pick([100, 100, 50, 0]);
        $properties = $body = '';
        $parameters = [];
        foreach (self::FIELDS as $name => [$type, $default]) {
            $type = $isTyped ? $type : '';
            if ($dice->chance($promotion)) {
                $parameters[] = "$modifiers $type \$$name$default";
                continue;
            }
            // Without a type on the parameter, the assignment converts or fails.
            $parameters[] = ($dice->chance(75) ? $type : '') . " \$$name$default";
            $properties .= "$modifiers $type \$$name;\n";
            $assignment = "\$this->$name = \$$name;\n";
            $body = $dice->chance(70) ? $body . $assignment : $assignment . $body;
        }
        $work = $dice->chance(25) ? $dice->pick(self::WORK) . "\n" : '';
        $destructor = $dice->chance(12) ? "public function __destruct() { note(\$this->id ?? 'unset'); }\n" : '';
        $mark = fn () => $dice->chance(50) ? Functions::MARK : '';
        $class = $isReadonlyClass ? 'readonly class' : 'class';
        return "{$mark()}$class Value {\n$properties"
            . 'public function __construct(' . implode(', ', $parameters) . ") {\n$work$body}\n$destructor"
            . "public function size(): int { return strlen(\$this->label); }\n}\n"
            . "{$mark()}final $class Heir extends Value {\n{$dice->pick(self::HEIRS)}\n}\n";
    }
}
