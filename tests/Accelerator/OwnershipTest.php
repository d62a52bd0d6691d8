<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** @group children */
final class OwnershipTest extends TestCase
{
    public static function modes(): array
    {
        return Php::modes();
    }

    /** @dataProvider modes */
    public function testWhatIsWrittenIntoAResultGoesWithIt(array $mode): void
    {
        $result = Php::run(<<<'PHP'
            class Lock { function __destruct() { echo 'released '; } }
            function row(string $bytes) {
                foreach ([(object) unpack('Vid', $bytes), (object) unpack('Vid', substr($bytes, 4, 4))] as $row) {
                    // PHP 8.6 deprecates walking an object.
                    @array_walk($row, function (&$value) { $value = new Lock(); });
                }
            }
            for ($i = 0; $i < 9; $i++) {
                echo 'row ';
                row('12345678');
            }
            PHP, $mode);

        self::assertSame([str_repeat('row released released ', 9), ''], [$result->stdout, $result->stderr]);
    }
}
