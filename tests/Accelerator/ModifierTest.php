<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

use function Packed\Internal\explain;

/** Since PHP 8.6, `<` or `>` after some codes gives their byte order. Before, it starts a name or is an error. */
final class ModifierTest extends TestCase
{
    /** @group children */
    public function testEveryCodeTakesThemAsPhpDoes(): void
    {
        $code = '$s = "\xff\xfe\xfd\xfc\1\2\3\4";';
        foreach (str_split('cCsSnviIlLNVqQJPfgGdeEaAZx') as $letter) {
            foreach (["$letter<", "$letter>", "$letter>*", "{$letter}1>", "$letter><"] as $format) {
                foreach (["unpack('$format', \$s)", "current(unpack('$format', \$s))", "pack('$format', -2)"] as $use) {
                    $code .= "try { var_dump(@$use); } catch (Throwable \$e) { echo \$e->getMessage(); }\n";
                }
            }
        }
        [$stock, $packed] = [Php::run($code, ['packed.accelerate' => 0]), Php::run($code, ['packed.accelerate' => 1])];
        self::assertSame([0, 0], [$stock->exitCode, $packed->exitCode]);
        self::assertSame($stock->stdout, $packed->stdout);
    }

    public function testTheyAreAcceleratedWherePhpKnowsThem(): void
    {
        self::assertSame(PHP_VERSION_ID >= 80600, explain('<?php echo unpack("s>", $s)[1];')[0]['accelerated']);
    }
}
