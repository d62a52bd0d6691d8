<?php

declare(strict_types=1);

namespace Packed\Tests\Cli;

use Packed\Tests\Support\Php;

final class ExplainTest extends CliTestCase
{
    private const ONE_CALL = '<?php echo unpack("V", $s)[1];';

    public function testItListsEachCallSiteAndRunsNothing(): void
    {
        $file = $this->file('a.php', <<<'PHP'
            <?php
            echo 'ran', unpack('V', $s)[1];
            echo unpack('H*', $s)[1];
            PHP);

        $this->assertOutcome(0, <<<TEXT
            $file:2: unpack: accelerated%S
            $file:3: unpack: not accelerated: %s
            2 call sites in 1 file: 1 accelerated, 1 not

            TEXT, '', self::packed('explain', $file));
    }

    public function testFoldersAreSearchedInOrderWithoutFollowingLoops(): void
    {
        foreach (['z.php', 'sub.php/b.php', 'a.php', 'notes.txt'] as $name) {
            $this->file($name, self::ONE_CALL);
        }
        $this->file('empty.php', '');
        symlink($this->folder, "$this->folder/loop");

        $this->assertOutcome(0, <<<TEXT
            $this->folder/a.php:1: %s
            $this->folder/sub.php/b.php:1: %s
            $this->folder/z.php:1: %s
            3 call sites in 4 files: 3 accelerated, 0 not

            TEXT, '', self::packed('explain', "$this->folder/"));
    }

    public function testBadFilesAreReportedAndTheRestGoOn(): void
    {
        $broken = $this->file('broken.php', "<?php\n\necho 1 1;");
        $invalid = $this->file('invalid.php', "<?php\nclass A { public public int \$a; }");
        $good = $this->file('script', self::ONE_CALL);

        $result = self::packed('explain', "$this->folder/absent.php", $broken, $invalid, '', 'data:,text', $good);

        $this->assertOutcome(1, "$good:1: %s\n1 call site in 1 file: 1 accelerated, 0 not; 5 paths skipped\n", <<<TEXT
            packed: $this->folder/absent.php: No such file or directory
            packed: $broken:3: syntax error, %s
            packed: $invalid:2: Multiple access type modifiers are not allowed
            packed: a file name is empty
            packed: data:,text: No such file or directory

            TEXT, $result);
    }

    public function testAPipeCanBeNamed(): void
    {
        $totals = "0 call sites in 2 files: 0 accelerated, 0 not\n";
        $this->assertOutcome(0, $totals, '', self::packed('explain', '/dev/stdin', '/dev/fd/0'));
    }

    public function testFileNamesCannotControlTheTerminal(): void
    {
        $names = [
            "a\e[2J\n" => 'a\x1b[2J\x0a',
            "é\u{9b}\u{202e}" => 'é\xc2\x9b\xe2\x80\xae',
            "b\x9b" => 'b\x9b',
        ];
        foreach ($names as $name => $shown) {
            $result = self::packed('explain', $this->file($name, self::ONE_CALL), "$this->folder/$name.absent");

            $this->assertStringStartsWith("$this->folder/$shown:1: ", $result->stdout);
            $this->assertStringStartsWith("packed: $this->folder/$shown.absent: ", $result->stderr);
        }
    }

    public function testItSaysWhyTheAcceleratorIsOff(): void
    {
        $result = Php::runFile(self::TOOL, ['packed.accelerate' => 0], ['explain', __FILE__]);

        $message = "packed: explain needs the accelerator, which is disabled by packed.accelerate\n";
        $this->assertOutcome(1, '', $message, $result);
    }
}
