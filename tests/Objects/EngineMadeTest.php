<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** The engine makes a stream filter's object without asking for its constructor, then calls methods on it. */
final class EngineMadeTest extends TestCase
{
    public function testNoClassCrashesAsAStreamFilter(): void
    {
        $result = Php::run(<<<'PHP'
            foreach ((new ReflectionExtension('packed'))->getClassNames() as $class) {
                stream_filter_register($class, $class);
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
}
