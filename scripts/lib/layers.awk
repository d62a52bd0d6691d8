# Takes a page of the docs, then files of ext_src. Fails if one includes from its own row or a higher one of that
# page's table of layers, other than from its own folder. The variable `within` is the folder of ext_src whose parts
# the table lists, such as "compile/", or else empty. Its loose files stand above all of them.

function complain(message) {
    printf "%s:%d: %s\n", FILENAME, FNR, message
    failed = 1
}

NR == FNR {
    if ($0 ~ /^## /) {
        in_table = $0 == "## Layers"
    } else if (in_table && split($0, cells, "|") > 2) {
        for (rest = cells[2]; match(rest, /`[a-z]+\/`/); rest = substr(rest, RSTART + RLENGTH)) {
            row[substr(rest, RSTART + 1, RLENGTH - 3)] = FNR
        }
    }
    next
}

FNR == 1 {
    folder = FILENAME
    sub("^(.*/)?ext_src/" within, "", folder)
    sub(/\/.*/, "", folder)
    if (!(folder in row)) {
        complain(folder "/ is not in the table of layers")
    }
}

match($0, /^ *# *include *["<][^">]*\//) {
    path = substr($0, RSTART)
    sub(/^[^"<]*["<]/, "", path)
    sub(/[">].*/, "", path)
    if (substr(path, 1, length(within)) != within) {
        next
    }
    included = substr(path, length(within) + 1)
    is_loose = within != "" && !index(included, "/")
    sub(/\/.*/, "", included)
    if (included ~ /^\./ && path !~ /\/php_packed\.h$/) {
        complain("name " path " by its path from ext_src")
    } else if (is_loose || (included in row && included != folder && folder in row && row[included] <= row[folder])) {
        complain(folder "/ must not include " path ", which is not in a lower layer")
    }
}

END {
    exit failed
}
