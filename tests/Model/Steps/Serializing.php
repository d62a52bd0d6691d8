<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\DecodeException;
use Packed\Struct;
use Packed\Tests\Model\Mismatch;
use Packed\Tests\Model\Refusal;
use Packed\Tests\Model\Twins\ArrayTwin;
use Packed\Tests\Model\Twins\BufferTwin;
use Packed\Tests\Model\Twins\RecordsTwin;
use Packed\Tests\Model\Twins\StructTwin;

/** Stored objects, whole and damaged. */
final class Serializing extends Family
{
    #[Step(3)]
    public function roundTrip(ArrayTwin|BufferTwin|StructTwin|RecordsTwin $view): void
    {
        $real = static fn ($view) => unserialize(serialize($view));
        $this->referee->check('serialize', [$view], static fn ($view) => $view->copy(), $real);
    }

    #[Step(2)]
    public function otherBytes(ArrayTwin|BufferTwin|StructTwin|RecordsTwin $view): void
    {
        $bytes = $this->inputs->bytes(4 * $view->type->size);
        $this->referee->check('unserialize', [$view, $bytes], static function ($view, $bytes) {
            $view->toBytes();
            $restored = $view::owning($view->type, $bytes);
            $isOneRecord = $bytes !== '' && $restored->count === 1;
            Refusal::unless($isOneRecord || !$view instanceof StructTwin, DecodeException::class);
            return $restored;
        }, static function ($view, $bytes) {
            $entries = substr(serialize(['bytes' => $bytes] + $view->__serialize()), strlen('a:'));
            return unserialize(sprintf('O:%d:"%s":%s', strlen($view::class), $view::class, $entries));
        });
    }

    /** The model cannot say what comes of random damage, only that it must be refused or be sound. */
    #[Step(3)]
    public function damage(ArrayTwin|BufferTwin|StructTwin|RecordsTwin $view): void
    {
        $this->referee->check('damage', [$view], static function ($view) {
            $view->toBytes();
            return 'sound';
        }, function ($view) {
            $restored = self::restore($this->damaged(serialize($view)), $view::class);
            $this->referee->note($restored ? 'damage accepted' : 'damage refused');
            return $restored ? self::examine($restored) : 'sound';
        });
    }

    private function damaged(string $stored): string
    {
        $at = $this->dice->between(1, strlen($stored) - 1);
        if ($this->dice->chance(50)) {
            // A changed digit keeps the syntax, and so reaches the checks of sizes and offsets.
            $at = min(strlen($stored) - 1, $at + strcspn($stored, '0123456789', $at));
            return substr_replace($stored, (string) $this->dice->between(0, 9), $at, 1);
        }
        return substr_replace($stored, $this->dice->bytes(1), $at, $this->dice->mostly([1], [0, 2, strlen($stored)]));
    }

    private static function restore(string $stored, string $class): ?object
    {
        set_error_handler(static fn () => true);
        try {
            $restored = unserialize($stored, ['allowed_classes' => [$class]]);
            return $restored instanceof $class ? $restored : null;
        } catch (DecodeException) {
            return null;
        } finally {
            restore_error_handler();
        }
    }

    private static function examine(object $restored): string
    {
        $contents = static fn ($view) => [count($view), $view->toBytes(), $view->toArray()];
        $expected = Refusal::outcome($contents, $restored);
        // Damage to the count of a flexible member shows only when that is read.
        if ($expected === DecodeException::class && $restored instanceof Struct) {
            return 'sound';
        }
        Mismatch::check($expected, $contents(clone $restored), 'A clone');
        Mismatch::check($expected, $contents(unserialize(serialize($restored))), 'A second round trip');
        Mismatch::check(count($restored), count(iterator_to_array($restored)), 'A loop');
        return 'sound';
    }
}
