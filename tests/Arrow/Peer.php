<?php

declare(strict_types=1);

namespace Packed\Tests\Arrow;

use Packed\Tests\Support\Python;

final class Peer
{
    /** Runs a command of peer.py, in the Python that scripts/test has installed. */
    public static function ask(string ...$arguments): array
    {
        return Python::run((string) getenv('PACKED_ARROW_PYTHON'), [__DIR__ . '/peer.py', ...$arguments]);
    }

    /** Values in a form that JSON keeps exactly. */
    public static function plain(iterable $values): array
    {
        return array_map(static fn ($value) => match (true) {
            is_float($value) => is_nan($value) ? 'nan' : 'f' . bin2hex(pack('E', $value)),
            is_string($value) => 's' . bin2hex($value),
            default => $value,
        }, [...$values]);
    }

    /** Columns as peer.py describes them. */
    public static function describe(array $columns): array
    {
        $describe = static fn ($name, $column) => [(string) $name, $column->type, self::plain($column)];
        return array_map($describe, array_keys($columns), $columns);
    }
}
