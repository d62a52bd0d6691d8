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

    private function meddle(?object $victim): void
    {
        if ($this->action === 'resize') {
            $victim->resize($this->count);
        } elseif ($this->action === 'close') {
            ($this->victim instanceof BufferTwin ? $victim : $victim->buffer())->close();
        }
    }
}
