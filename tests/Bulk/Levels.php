<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\Assert;

/** Runs calls at every CPU level that this machine has. */
final class Levels
{
    private const CHILD = <<<'PHP'
        spl_autoload_register(static function ($class) use ($argv) {
            require $argv[1] . strtr(substr($class, strlen('Packed\Tests')), '\\', '/') . '.php';
        });
        $calls = unserialize(file_get_contents($argv[2]));
        $digests = array_map(static fn ($call) => Packed\Tests\Bulk\Levels::digest($call->run()), $calls);
        echo serialize([Packed\Tests\Bulk\Levels::active(), $digests]);
        PHP;

    public static function active(): string
    {
        ob_start();
        (new \ReflectionExtension('packed'))->info();
        preg_match('/^CPU level => (\w+)/m', ob_get_clean(), $match);
        return $match[1];
    }

    public static function digest(array $outcome): string
    {
        // serialize() would spell every NaN alike.
        array_walk_recursive($outcome, static function (&$value) {
            $value = is_float($value) ? pack('e', $value) : $value;
        });
        return hash('xxh128', serialize($outcome));
    }

    /** The digests of the outcomes, for each level below that of this process. */
    public static function runLower(array $calls): array
    {
        $digests = [];
        $file = tempnam(sys_get_temp_dir(), 'packed');
        $before = getenv('PACKED_CPU');
        try {
            file_put_contents($file, serialize($calls));
            foreach (['avx512' => ['avx2', 'baseline'], 'avx2' => ['baseline']][self::active()] ?? [] as $level) {
                putenv("PACKED_CPU=$level");
                $child = Php::run(self::CHILD, [], [dirname(__DIR__), $file]);
                Assert::assertSame([0, ''], [$child->exitCode, $child->stderr], $level);
                [$active, $digests[$level]] = unserialize($child->stdout);
                Assert::assertSame($level, $active);
            }
        } finally {
            putenv($before === false ? 'PACKED_CPU' : "PACKED_CPU=$before");
            unlink($file);
        }
        return $digests;
    }
}
