<?php

declare(strict_types=1);

namespace Packed\Bench;

use RuntimeException;

/** A case cannot run on this machine. The message says why. */
final class MissingPeer extends RuntimeException
{
}
