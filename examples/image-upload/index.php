<?php

/**
 * Answers the upload of a JPEG or PNG with its size and its mean colour, which a page can show while the image loads.
 * The decoder is C, but runs as WebAssembly, so no upload can crash the worker. image.c says how to build it.
 *
 * Usage: scripts/php -S 127.0.0.1:8080 examples/image-upload/index.php
 *        curl -F image=@photo.jpg 127.0.0.1:8080
 */

declare(strict_types=1);

namespace Packed\Examples\ImageUpload;

use Packed\{BoundsException, DecodeException, IoException, Schema, StructArray};
use Packed\Wasm\{Module, Trap};

// Enough for a photograph of 12 megapixels. It counts against memory_limit, whose default is 128 MiB.
const MAX_MEMORY = 96 << 20;
const MAX_SECONDS = 5.0;

// A module's pointers are 32-bit offsets into its memory.
const DECLARATIONS = '
    struct Image { int32_t width, height; uint32_t pixels; cstring error[64]; };
    struct Pixel { uint8_t red, green, blue; };
';

/**
 * Each upload gets a new instance, so that it can neither see nor damage another.
 *
 * @return array{int, int, StructArray} the width, the height, and the pixels where the decoder left them
 * @throws DecodeException|BoundsException|Trap
 */
function decode(Module $module, string $file): array
{
    $stb = $module->instantiate(maxMemory: MAX_MEMORY, timeout: MAX_SECONDS)->exports;
    $address = $stb->malloc(strlen($file)) ?: throw new DecodeException('Out of memory');
    $stb->memory->setBytes($address, $file);

    $schema = Schema::parse(DECLARATIONS);
    $image = $schema->layout('Image')->view($stb->memory, $stb->decode($address, strlen($file)));
    if ($image->pixels === 0) {
        throw new DecodeException($image->error);
    }
    $pixels = $schema->layout('Pixel')->viewArray($stb->memory, $image->pixels, $image->width * $image->height);
    return [$image->width, $image->height, $pixels];
}

function meanColour(StructArray $pixels): string
{
    $mean = static fn (string $channel) => round($pixels->column($channel)->sum() / count($pixels));
    return sprintf('#%02x%02x%02x', $mean('red'), $mean('green'), $mean('blue'));
}

/** @return array{int, array<string, mixed>} the status and the body */
function answer(mixed $upload): array
{
    if (in_array($upload['error'] ?? null, [UPLOAD_ERR_INI_SIZE, UPLOAD_ERR_FORM_SIZE], true)) {
        return [413, ['error' => 'The file is too large']];
    }
    if (($upload['error'] ?? null) !== UPLOAD_ERR_OK) {
        return [400, ['error' => 'Post one file, in a field named image']];
    }
    try {
        // The machine code outlives the request, so only a worker's first uploads pay for compiling.
        $module = Module::load(__DIR__ . '/image.wasm');
    } catch (IoException | DecodeException $error) {
        error_log($error->getMessage());
        return [503, ['error' => 'The decoder cannot be loaded; image.c says how to build it']];
    }
    try {
        [$width, $height, $pixels] = decode($module, (string) file_get_contents($upload['tmp_name']));
        return [200, ['width' => $width, 'height' => $height, 'colour' => meanColour($pixels)]];
    } catch (DecodeException $error) {
        return [422, ['error' => $error->getMessage()]];
    } catch (Trap | BoundsException $error) {
        // Native code might have crashed or hung here.
        error_log("The decoder failed: {$error->getMessage()}");
        return [422, ['error' => 'The image cannot be decoded']];
    }
}

[$status, $answer] = answer($_FILES['image'] ?? null);
http_response_code($status);
header('Content-Type: application/json');
echo json_encode($answer, JSON_INVALID_UTF8_SUBSTITUTE), "\n";
