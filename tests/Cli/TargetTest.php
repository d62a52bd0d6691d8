<?php

declare(strict_types=1);

namespace Packed\Tests\Cli;

use Packed\Layout;
use Packed\Target;

/** What the commands that read a header share: --target, and the warnings. */
final class TargetTest extends CliTestCase
{
    private const SOURCE = 'struct S { char c; long n; };';

    public function testEveryTargetHasANameThatTheHelpLists(): void
    {
        $header = $this->file('a.h', self::SOURCE);
        $help = self::packed('layout', '--help')->stdout;
        foreach (Target::cases() as $target) {
            $name = strtolower($target->name);
            $size = Layout::parse(self::SOURCE, target: $target)->size;
            $this->assertOutcome(0, "S: $size bytes%a", '', self::packed('layout', $header, "--target=$name"));
            $this->assertStringContainsString($name, $help);
        }
    }

    public function testDumpAndStubsFollowTheTarget(): void
    {
        $header = $this->file('a.h', self::SOURCE);
        $data = $this->file('a.bin', pack('Cx3V', 200, 7));

        $dump = fn ($target) => self::packed('dump', $header, 'S', $data, '--format=csv', "--target=$target");
        $this->assertOutcome(0, "c,n\n200,7\n", '', $dump('arm32'));
        $this->assertOutcome(0, "c,n\n-56,7\n", '', $dump('windows64'));
        $this->assertOutcome(0, '%a@property int $n int32%a', '', self::packed('stubs', $header, '--target=linux32'));
    }

    public function testEachCommandPrintsTheWarningsAndSucceeds(): void
    {
        $header = $this->file('a.h', "\n#ifdef _MSC_VER\n#pragma once\n#endif\n" . self::SOURCE);
        $data = $this->file('a.bin', str_repeat("\0", 16));
        foreach ([['layout', $header], ['stubs', $header], ['dump', $header, 'S', $data]] as $command) {
            $this->assertOutcome(0, '%a', "packed: $header:2: warning: %S_MSC_VER%s\n", self::packed(...$command));
            $this->assertOutcome(0, '%a', '', self::packed(...[...$command, '--target=linux64']));
        }
    }

    public function testAnUnknownTargetIsAUsageError(): void
    {
        $this->assertOutcome(
            2,
            '',
            "packed: %S--target takes one of linux64, linuxarm64, linux32, arm32, windows64, windows32; 'avr' given%A",
            self::packed('layout', "$this->folder/missing.h", '--target=avr'),
        );
    }
}
