<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\Tests\Libraries\CompiledLibrary;
use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** The engine can make an object without asking for its constructor: for a stream filter, or for a row of PDO's. */
final class EngineMadeTest extends TestCase
{
    public function testNoClassCrashesAsAStreamFilter(): void
    {
        $result = Php::run(<<<'PHP'
            foreach ((new ReflectionExtension('packed'))->getClassNames() as $class) {
                try {
                    stream_filter_register($class, $class);
                } catch (ValueError) {
                    // PHP 8.6 itself refuses interfaces, enums and abstract classes.
                    continue;
                }
                $stream = fopen('php://memory', 'r+');
                foreach ([stream_filter_append(...), fwrite(...), fn ($stream) => fclose($stream)] as $step) {
                    try {
                        @$step($stream, $class);
                    } catch (Throwable) {
                        continue;
                    }
                }
            }
            echo 'survived';
            PHP);
        self::assertSame(['survived', 0], [$result->stdout, $result->exitCode]);
    }

    public function testNoUseOfABareObjectCrashes(): void
    {
        $includes = explode(' ', exec(escapeshellarg(getenv('PHP_CONFIG') ?: 'php-config') . ' --includes'));
        $maker = new CompiledLibrary(file_get_contents(__DIR__ . '/bare_object.c'), ['-D_GNU_SOURCE', ...$includes]);
        $result = Php::runFile(__DIR__ . '/use_bare_objects.php', ['extension' => $maker->path]);

        self::assertSame(['', 0], [$result->stderr, $result->exitCode], substr($result->stdout, -200));
        foreach (['Layout', 'Schema', 'Struct', 'Int32Array', 'Module'] as $class) {
            self::assertStringContainsString("This $class is not initialised", $result->stdout);
        }
        self::assertStringContainsString('must come from Library::open()', $result->stdout);
    }
}
