<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations\Oracle;

use Packed\Layout;
use Packed\Target;

/** Has C++ compilers check our layouts: Clang for each target, and GCC too for the default. */
final class Cxx
{
    /** Other targets have no library here, so this stands in for it. */
    private const LIBRARY = 'namespace std {
        using int8_t = __INT8_TYPE__; using uint8_t = __UINT8_TYPE__; using int16_t = __INT16_TYPE__;
        using uint16_t = __UINT16_TYPE__; using int32_t = __INT32_TYPE__; using uint32_t = __UINT32_TYPE__;
        using int64_t = __INT64_TYPE__; using uint64_t = __UINT64_TYPE__; using size_t = __SIZE_TYPE__;
        enum class byte : unsigned char {};
        template <class T, size_t N> struct array { T elements[N]; };
    }
    using std::uint8_t; using std::uint16_t; using std::uint32_t; using std::uint64_t;';

    /**
     * What the compilers object to, or "" if every size, alignment and offset is theirs.
     *
     * @param array<string, Layout> $layouts by the C++ name of each
     */
    public static function objections(Target $target, string $source, array $layouts): string
    {
        foreach ($layouts as $name => $layout) {
            $source .= "\nstatic_assert(sizeof($name) == $layout->size && alignof($name) == $layout->alignment);";
            foreach ($layout->fields() as $field => ['offset' => $offset, 'size' => $size, 'bitWidth' => $width]) {
                $source .= $width !== null ? '' : "\nstatic_assert(__builtin_offsetof($name, $field) == $offset"
                    . " && sizeof((($name *) 0)->$field) == $size);";
            }
        }
        $options = ['-std=c++20', '-w', '-fno-access-control', '-fsyntax-only', '-x', 'c++', '-'];
        $triple = Clang::TRIPLES[$target->name];
        $output = Process::run(['clang', "--target=$triple", ...$options], self::LIBRARY . "\n$source")[1];
        if ($target === Target::Linux64) {
            $includes = "#include <array>\n#include <cstddef>\n#include <cstdint>\n";
            $output .= Process::run(['g++', ...$options], $includes . $source)[1];
        }
        return substr($output, 0, 3000);
    }
}
