<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use FilesystemIterator;
use RecursiveDirectoryIterator;
use RecursiveIteratorIterator;

/** A temporary folder that goes away with this object. */
final class Folder
{
    public readonly string $path;

    /** @param array<string, string> $files contents by name */
    public function __construct(array $files = [])
    {
        $this->path = sys_get_temp_dir() . '/packed-' . bin2hex(random_bytes(8));
        mkdir($this->path);
        foreach ($files as $name => $contents) {
            file_put_contents("$this->path/$name", $contents);
        }
    }

    /** The paths of all that it holds, each folder after its contents. */
    public function contents(): array
    {
        $tree = new RecursiveDirectoryIterator($this->path, FilesystemIterator::SKIP_DOTS);
        return array_keys([...new RecursiveIteratorIterator($tree, RecursiveIteratorIterator::CHILD_FIRST)]);
    }

    public function __destruct()
    {
        foreach ([...$this->contents(), $this->path] as $path) {
            is_dir($path) ? rmdir($path) : unlink($path);
        }
    }
}
