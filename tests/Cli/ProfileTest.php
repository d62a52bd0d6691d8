<?php

declare(strict_types=1);

namespace Packed\Tests\Cli;

use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;

/** @group children */
final class ProfileTest extends CliTestCase
{
    private const SUM = <<<'PHP'
        <?php
        #[Packed\Compile]
        function sum(int $n): int
        {
            for ($sum = $i = 0; $i < $n; $i++) {
                $sum += $i;
            }
            return $sum;
        }

        PHP;

    private const SUM_LISTING = <<<'TEXT'

        sum in %sscript.php
            3  function sum(int $n): int  %wcompiled
        %A
        1 marked function ran: 1 compiled, 0 not; %d line%S fell back

        TEXT;

    private const NOTHING = "\nNo function marked #[Packed\\Compile] has run\n";

    public static function modes(): array
    {
        return Php::modes();
    }

    public static function endings(): array
    {
        return [
            'exit' => ['sum(1000); exit(7);', 7, '', ''],
            'an exception' => ['sum(1000); throw new Exception("no");', 255, '', '%AUncaught Exception: no%a'],
            'a fatal error' => ['sum(1000); eval("class int {}");', 255, '', '%AFatal error%a'],
            'a shutdown function' => ['register_shutdown_function(fn () => print sum(1000));', 0, '499500', ''],
            'exit in a shutdown function' => ['sum(1000); register_shutdown_function(fn () => exit(3));', 3, '', ''],
            'an open buffer' => ['ob_start(); echo sum(1000);', 0, '499500', ''],
            'another folder' => ['sum(1000); chdir("/");', 0, '', ''],
        ];
    }

    /** @dataProvider modes */
    public function testItShowsEachVerdictBesideItsSource(array $ini): void
    {
        $script = $this->file('script.php', <<<'PHP'
            <?php
            #[Packed\Compile]
            function &numbers() { yield; }
            #[Packed\Compile]
            function hashes(int $n)
            {
                for ($i = 0; $i < $n; $i++) {
                    $last = crc32((string) $i);
                }
                return $last;
            }
            hashes(1000);
            echo count([...numbers()]), "\n";
            PHP);

        $this->assertOutcome(0, <<<'TEXT'
            1

            numbers in %sscript.php
                3  function &numbers() { yield; }  not compiled: it returns a reference

            hashes in %sscript.php
                5  function hashes(int $n)        compiled
                8  $last = crc32((string) $i);    fell back %d times: %s%A
                7  for ($i = 0; $i < $n; $i++) {  not vectorised: it calls a function%s

            2 marked functions ran: 1 compiled, 1 not; %d line%S fell back

            TEXT, '', Php::runFile(self::TOOL, $ini, ['profile', $script]));
    }

    /** @dataProvider endings */
    public function testTheListingFollowsAnyEnding(string $code, int $exitCode, string $stdout, string $stderr): void
    {
        $this->assertOutcome($exitCode, $stdout . self::SUM_LISTING, $stderr, $this->profile(self::SUM . $code));
    }

    public function testTheListingFollowsAScriptThatRunsOutOfMemory(): void
    {
        $script = $this->file('script.php', self::SUM . 'sum(1000); for (;;) { $all[] = str_repeat("x", 3000); }');
        $setting = getenv('USE_ZEND_ALLOC');
        putenv('USE_ZEND_ALLOC=1');
        $result = Php::runFile(self::TOOL, ['memory_limit' => '8M'], ['profile', $script]);
        putenv($setting === false ? 'USE_ZEND_ALLOC' : "USE_ZEND_ALLOC=$setting");

        $this->assertOutcome(255, self::SUM_LISTING, '%AAllowed memory size%a', $result);
    }

    public function testTheScriptRunsAsItDoesUnderPhp(): void
    {
        $script = $this->file('script.php', <<<'PHP'
            #!/usr/bin/env php
            <?php
            $mine = 'global';
            echo (fn () => $GLOBALS['mine'])(), json_encode([$argc, $argv, $_SERVER['argv'], $_SERVER['SCRIPT_NAME']]);
            echo implode(',', preg_grep('/^[a-z]/', array_keys($GLOBALS))), ob_get_level();
            echo ini_get('memory_limit'), ini_get('serialize_precision'), ini_get('display_errors');
            PHP);
        $ini = ['memory_limit' => '77M', 'serialize_precision' => 5, 'display_errors' => 1];
        $arguments = ['a', '--ir', '--help'];

        $this->assertEquals(
            new PhpResult(Php::runFile($script, $ini, $arguments)->stdout . self::NOTHING, '', 0),
            Php::runFile(self::TOOL, $ini, ['profile', $script, '--', ...$arguments]),
        );
    }

    public function testTheIrStandsUnderItsFunction(): void
    {
        $result = $this->profile(self::SUM . '#[Packed\Compile] function cold() {} cold(); sum(1000);', '--ir');

        $this->assertOutcome(0, <<<'TEXT'

            sum in %s
                3  function sum(int $n): int  %wcompiled%A
                   ; from line %d
                   (function%S
                     (block b1%a)

            cold in %s
               10  %s  not compiled: it has not run often enough yet

            2 marked functions ran: %s

            TEXT, '', $result);
    }

    public function testTheMachineCodeStandsUnderItsFunction(): void
    {
        $result = $this->profile(self::SUM . 'sum(1000);', '--asm');

        $listing = "\nsum in %s\n%A  compiled%A 0: %s\n%a: ret%A\n1 marked function ran: %s\n";
        $this->assertOutcome(0, $listing, '', $result);
    }

    public function testSourceAndNamesCannotControlTheTerminal(): void
    {
        $code = "<?php\r#[Packed\\Compile]\r\n\tfunction f\x9b()\t{} // \e[2J\x07\nf\x9b();";
        $script = $this->file("a\e[2J.php", $code);

        $this->assertOutcome(0, <<<'TEXT'

            f\x9b in %sa\x1b[2J.php
                3  function f\x9b() {} // \x1b[2J\x07  not compiled: %a
            TEXT, '', self::packed('profile', $script));
    }

    public function testALongLineIsCutBetweenCharacters(): void
    {
        $result = $this->profile("<?php #[Packed\\Compile]\nfunction f() {} f(); // " . str_repeat('é', 100));

        $this->assertStringContainsString('// ' . str_repeat('é', 33) . '...  not compiled', $result->stdout);
    }

    public function testCodeWithNoSourceIsListedWithoutIt(): void
    {
        $result = $this->profile(<<<'PHP'
            <?php
            set_error_handler(fn () => throw new Exception());
            eval('#[Packed\Compile] function f() {} f();');
            PHP);

        $this->assertOutcome(0, "\nf in %seval()'d code\n    1    not compiled: %a", '', $result);
    }

    public function testAForkedProcessPrintsNoListing(): void
    {
        $result = $this->profile('<?php if (function_exists("pcntl_fork") && pcntl_fork() > 0) { pcntl_wait($s); }');

        $this->assertOutcome(0, self::NOTHING, '', $result);
    }

    public function testAScriptThatClosesTheOutputGetsAMessage(): void
    {
        $message = "packed: cannot write the output: it has been closed\n";
        $this->assertOutcome(1, '', $message, $this->profile('<?php fclose(STDOUT);'));
        $this->assertOutcome(1, '', '', $this->profile('<?php fclose(STDOUT); fclose(STDERR);'));
    }

    public function testAScriptThatCannotBeReadIsAFailure(): void
    {
        $failures = [
            "$this->folder/absent.php" => 'No such file or directory',
            'data:,text' => 'No such file or directory',
            $this->folder => 'not a regular file',
        ];
        foreach ($failures as $path => $reason) {
            $this->assertOutcome(1, '', "packed: $path: $reason\n", self::packed('profile', $path));
        }
        $this->assertOutcome(2, '', "packed: missing SCRIPT; try 'packed profile --help'\n", self::packed('profile'));
    }

    public function testItSaysWhyTheCompilerIsOffAndRunsNothing(): void
    {
        $result = Php::runFile(self::TOOL, ['packed.compile' => 0], ['profile', $this->file('script.php', 'ran')]);

        $message = "packed: profile needs the compiler, which is disabled by packed.compile\n";
        $this->assertOutcome(1, '', $message, $result);
    }

    private function profile(string $code, string ...$options): PhpResult
    {
        return self::packed('profile', $this->file('script.php', $code), ...$options);
    }
}
