<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\Tests\Model\Mismatch;
use Packed\Tests\Model\Pool;
use Packed\Tests\Model\Referee;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Twins\BufferTwin;
use Packed\Tests\Model\Twins\Twin;

/** What a callback does in the middle of a call: to the twins during the prediction, then to their objects. */
final class Interruption
{
    public const ACTIONS = ['resize', 'close', 'unset', 'throw'];

    private const THROWS_PER_FATAL_ERROR = 8;

    private array $predicted = [];
    private array $observed = [];

    public function __construct(
        private readonly Referee $referee,
        private readonly Pool $pool,
        private readonly string $action,
        private readonly Twin $victim,
        private readonly int $count,
    ) {
    }

    public function __invoke(): void
    {
        if ($this->referee->isPredicting) {
            $this->predicted[] = Refusal::outcome($this->meddle(...), $this->victim);
            Refusal::unless($this->action !== 'throw', \LogicException::class);
            return;
        }
        $this->referee->note("interrupted by $this->action");
        $this->observed[] = Refusal::outcome($this->meddle(...), $this->victim->object);
        if ($this->action === 'unset') {
            $this->pool->drop($this->victim);
            gc_collect_cycles();
        } elseif ($this->action === 'throw') {
            if ($this->referee->steps % self::THROWS_PER_FATAL_ERROR === 0) {
                $this->observeFatalError();
            }
            throw new \LogicException();
        }
    }

    public function describe(): string
    {
        return "$this->action #{$this->victim->number}" . ($this->action === 'resize' ? " to $this->count" : '');
    }

    public function verify(): void
    {
        Mismatch::check($this->predicted, $this->observed, 'The outcomes of the callbacks');
    }

    /** A fatal error must leave every object as the exception will. A fork of this process finds out. */
    private function observeFatalError(): void
    {
        $this->referee->note('fatal error');
        $child = pcntl_fork();
        if ($child === 0) {
            ini_set('display_errors', '0');
            ini_set('log_errors', '0');
            ob_start(static fn () => '');
            register_shutdown_function(function (): void {
                array_map(static fn (Twin $twin) => $twin->verify(), $this->pool->all());
                posix_kill(getmypid(), SIGKILL);
            });
            eval('class stdClass {}');
        }
        pcntl_waitpid($child, $status);
        if (!pcntl_wifsignaled($status) || pcntl_wtermsig($status) !== SIGKILL) {
            $this->observed[] = 'An object was damaged by a fatal error';
        }
    }

    private function meddle(?object $victim): void
    {
        if ($this->action === 'resize') {
            $victim->resize($this->count);
        } elseif ($this->action === 'close') {
            ($this->victim instanceof BufferTwin ? $victim : $victim->buffer())->close();
        }
    }
}
