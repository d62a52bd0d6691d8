# shellcheck shell=bash
# shellcheck disable=SC2154 # common.sh sets root
# Real decoders as WebAssembly modules and as a native program, with input for them. Source common.sh and
# debian.sh first. A failure is tested after each step, because callers run these where `set -e` is off.

# The photographs are the samples of scikit-image, and the text is the two libraries' own tar files.
unpack_decoder_sources() {
    say "Fetching the sources of LZ4 and zstd, and some photographs"
    private_apt source --download-only --only-source lz4 libzstd &&
        private_apt download python3-skimage &&
        mkdir lz4 zstd photographs &&
        tar -xf lz4_*.orig.tar.?z -C lz4 --strip-components=1 &&
        tar -xf libzstd_*.orig.tar.?z -C zstd --strip-components=1 &&
        { gzip -dc lz4_*.orig.tar.gz && xz -dc libzstd_*.orig.tar.xz; } >text &&
        dpkg-deb --fsys-tarfile python3-skimage_*.deb |
        tar -x -C photographs --wildcards --transform 's,.*/,,' '*/data/retina.jpg' '*/data/motorcycle_left.png' &&
        rm lz4_* libzstd_* python3-skimage_*
}

# Builds the module $1.wasm from the other arguments. Its abs() is there to time a call that does next to nothing.
build_decoder_module() {
    clang --target=wasm32-wasi -O2 -mbulk-memory -msign-ext -mexec-model=reactor -DNDEBUG -DDECODE=decode \
        -Wl,--strip-debug,--export=decode,--export=malloc,--export=abs -o "$1.wasm" "${@:2}"
}

# Builds that module, and from the same arguments the native object $1.o.
build_decoder() {
    build_decoder_module "$@" && gcc -O2 -DNDEBUG "-DDECODE=decode_$1" -r -o "$1.o" "${@:2}"
}

# Writes large.NAME and small.NAME for each decoder. Without checksums, all of the time is spent in decoding.
write_decoder_inputs() {
    local size
    cp "$1/text" large && head -c 6000 "$1/lz4/lib/lz4.h" >small || return
    for size in large small; do
        lz4 -q -l -c $size >$size.lz4 && zstd -q --no-check -c $size >$size.zstd && rm $size || return
    done
    cp "$1/photographs/retina.jpg" large.jpeg &&
        cp "$1/photographs/motorcycle_left.png" large.png &&
        gcc -I/usr/include/stb -o shrink "$root/bench/decoders/shrink.c" -lm &&
        ./shrink large.png small.jpeg small.png &&
        rm shrink
}

build_decoders() {
    local sources ours=$root/bench/decoders image zstd
    sources=$(cached_folder decoder-sources unpack_decoder_sources) || return
    image=(-I/usr/include/stb "$ours/image.c")
    # Both sides get portable C: no assembly, no intrinsics, and no second copy for newer CPUs.
    zstd=(-DZSTD_DISABLE_ASM -DZSTD_NO_INTRINSICS -DDYNAMIC_BMI2=0 -DZSTD_TRACE=0 "-I$sources/zstd/lib"
        "$sources"/zstd/lib/common/{entropy_common,error_private,fse_decompress,xxhash,zstd_common}.c
        "$sources"/zstd/lib/decompress/*.c)
    say "Building the decoders, for WebAssembly and for this machine"
    build_decoder lz4 "$ours/lz4.c" "-I$sources/lz4/lib" "$sources/lz4/lib/lz4.c" &&
        build_decoder zstd "$ours/zstd.c" "${zstd[@]}" &&
        build_decoder jpeg -DSTBI_ONLY_JPEG "${image[@]}" &&
        build_decoder png -DSTBI_ONLY_PNG "${image[@]}" &&
        build_decoder_module stb_image "${image[@]}" &&
        gcc -O2 -o native "$ours/worker.c" ./*.o -lm &&
        rm ./*.o &&
        write_decoder_inputs "$sources"
}

# Prints the folder that holds them. A change in the wrappers or in this file leads to a new one.
decoders_dir() {
    cached_folder "decoders-$(cat "$root"/bench/{c_worker.h,decoders/*.[ch]} "${BASH_SOURCE[0]}" | digest)" build_decoders
}
