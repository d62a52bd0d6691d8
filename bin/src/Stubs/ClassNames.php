<?php

declare(strict_types=1);

namespace Packed\Cli\Stubs;

/** Turns C names into class names that PHP accepts and that differ in more than case. */
final class ClassNames
{
    /** Keywords, and the names of types in PHP or PHPDoc. The tokenizer is optional, so it cannot be asked. */
    private const RESERVED = [
        '_', '__class__', '__dir__', '__file__', '__function__', '__halt_compiler', '__line__', '__method__',
        '__namespace__', '__property__', '__trait__', 'abstract', 'and', 'array', 'as', 'bool', 'boolean', 'break',
        'callable', 'case', 'catch', 'class', 'clone', 'const', 'continue', 'declare', 'default', 'die', 'do',
        'double', 'echo', 'else', 'elseif', 'empty', 'enddeclare', 'endfor', 'endforeach', 'endif', 'endswitch',
        'endwhile', 'enum', 'eval', 'exit', 'extends', 'false', 'final', 'finally', 'float', 'fn', 'for', 'foreach',
        'function', 'global', 'goto', 'if', 'implements', 'include', 'include_once', 'instanceof', 'insteadof', 'int',
        'integer', 'interface', 'isset', 'iterable', 'list', 'match', 'mixed', 'namespace', 'never', 'new', 'null',
        'number', 'numeric', 'object', 'or', 'parent', 'print', 'private', 'protected', 'public', 'readonly',
        'require', 'require_once', 'resource', 'return', 'scalar', 'self', 'static', 'string', 'switch', 'throw',
        'trait', 'true', 'try', 'unset', 'use', 'var', 'void', 'while', 'xor', 'yield',
    ];

    /** @var array<string, true> in lower case */
    private array $taken = [];

    public function claim(string $name): string
    {
        $name = (string) preg_replace('/\W/', '_', $name);
        if (in_array(strtolower($name), self::RESERVED, true)) {
            $name .= '_';
        }
        $unique = $name;
        for ($number = 2; isset($this->taken[strtolower($unique)]); $number++) {
            $unique = "{$name}_$number";
        }
        $this->taken[strtolower($unique)] = true;
        return $unique;
    }
}
