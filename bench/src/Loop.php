<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;

/** A case written in PHP. */
final class Loop extends Contender
{
    /** Settings under which unpack() and ord() are PHP's own. */
    public const STOCK = ['packed.accelerate' => '0'];
    /** Settings under which #[Packed\Compile] does nothing. */
    public const NO_COMPILER = ['packed.compile' => '0'];
    /** Settings under which unmarked functions are compiled too. */
    public const COMPILE_ALL = ['packed.compile' => 'all'];
    /** Settings for a case that runs without opcache, and so without the JIT, in either mode. */
    public const NO_OPCACHE = ['opcache.enable_cli' => '0', 'opcache.jit' => 'disable'];

    /**
     * @param Closure $pass does the job once, given the data; this is what is measured
     * @param ?Closure $data builds the data, once
     * @param ?string $needs an extension without which the case is reported as missing
     * @param array<string, string> $ini
     * @param ?Closure $fresh makes each pass its own input from the data, outside the measurement
     * @param bool $timesItself true if each pass returns a Timed
     * @param list<string> $environment of its worker, as NAME=value
     */
    public function __construct(
        string $name,
        public readonly Closure $pass,
        public readonly ?Closure $data = null,
        public readonly ?string $needs = null,
        private readonly array $ini = [],
        bool $baseline = false,
        bool $slow = false,
        public readonly ?Closure $fresh = null,
        public readonly bool $timesItself = false,
        int $mostPasses = PHP_INT_MAX,
        private readonly array $environment = [],
    ) {
        parent::__construct($name, $baseline, $slow, $mostPasses);
    }

    /** The mode that its worker should really be in, during a run in the given one. */
    public function expectedMode(Jit $jit): Jit
    {
        return $this->ini === self::NO_OPCACHE ? Jit::Off : $jit;
    }

    public function command(Jit $jit): array
    {
        $defaults = [
            'packed.accelerate' => '1',
            'packed.compile' => 'marked',
            'display_errors' => 'stderr',
            'memory_limit' => '-1',
        ];
        $command = $this->environment === [] ? [PHP_BINARY] : ['env', ...$this->environment, PHP_BINARY];
        foreach ($this->ini + $jit->settings() + $defaults as $name => $value) {
            array_push($command, '-d', "$name=$value");
        }
        return [...$command, dirname(__DIR__) . '/worker.php'];
    }
}
