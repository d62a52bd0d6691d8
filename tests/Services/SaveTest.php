<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\Buffer;

final class SaveTest extends FileTestCase
{
    public function testPermissionsAreKeptOrFollowTheUmask(): void
    {
        Buffer::wrap('new')->save($path = "$this->folder/table");
        self::assertSame(0666 & ~umask(), fileperms($path) & 07777);
        foreach ([0600, 0444, 0775] as $mode) {
            chmod($path, $mode);
            Buffer::wrap("[$mode]")->window(1, 3)->save($path);
            self::assertSame([$mode, "$mode"], [fileperms($path) & 07777, file_get_contents($path)]);
        }
        self::assertSame(['table'], $this->names());
    }

    public function testALinkIsFollowedAndAFileCanReplaceItself(): void
    {
        symlink($path = $this->file('table', 'abcdef'), $link = "$this->folder/link");
        Buffer::map($link)->window(3)->save($link);
        self::assertSame([true, 'def'], [is_link($link), file_get_contents($path)]);
    }

    /** The limit stops the write half-way: with an error as a full disk would, or by killing the process. */
    public function testAnInterruptedSaveChangesNothing(): void
    {
        $path = $this->file('table', 'old');
        $output = $this->outputOf(<<<'PHP'
            posix_setrlimit(POSIX_RLIMIT_CORE, 0, 0);
            posix_setrlimit(POSIX_RLIMIT_FSIZE, 50_000, 50_000);
            if (pcntl_fork() === 0) {
                (new Buffer(100_000))->save('table');
                exit;
            }
            pcntl_wait($status);
            echo pcntl_wtermsig($status) === SIGXFSZ ? 'killed' : 'survived';
            pcntl_signal(SIGXFSZ, SIG_IGN);
            try {
                (new Buffer(100_000))->save('table');
            } catch (Packed\IoException $failure) {
                echo strrchr($failure->getMessage(), ':');
            }
            PHP);
        self::assertSame('killed: File too large', $output);
        self::assertSame([['table'], 'old'], [$this->names(), file_get_contents($path)]);
    }
}
