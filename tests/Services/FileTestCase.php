<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** Gives each test an empty folder. */
abstract class FileTestCase extends TestCase
{
    protected string $folder;

    protected function setUp(): void
    {
        $this->folder = realpath(sys_get_temp_dir()) . '/packed-' . bin2hex(random_bytes(6));
        mkdir($this->folder);
    }

    protected function tearDown(): void
    {
        foreach ($this->names() as $name) {
            is_dir("$this->folder/$name") ? rmdir("$this->folder/$name") : unlink("$this->folder/$name");
        }
        rmdir($this->folder);
    }

    protected function names(): array
    {
        return array_values(array_diff(scandir($this->folder), ['.', '..']));
    }

    protected function file(string $name, string $contents): string
    {
        file_put_contents("$this->folder/$name", $contents);
        return "$this->folder/$name";
    }

    /** The kernel's lines about this process's mappings of files in the folder. */
    protected function mappings(): array
    {
        return array_values(preg_grep('~' . preg_quote($this->folder, '~') . '/~', file('/proc/self/maps')));
    }

    /** Runs code in a child whose current directory is the folder, and which must end well. */
    protected function outputOf(string $code, array $ini = []): string
    {
        $result = Php::run('use Packed\Buffer; chdir($argv[1]);' . $code, $ini, [$this->folder]);
        self::assertSame(['', 0], [$result->stderr, $result->exitCode], $result->stdout);
        return $result->stdout;
    }
}
