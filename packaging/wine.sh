#!/usr/bin/env bash
# Tries the Windows build on Debian 12, under wine. It needs micromamba and uv on the PATH, and the
# packages wine, wine64, binutils-mingw-w64-x86-64, xvfb, xauth and fonts-noto-core. It keeps its
# files in build/wine.
#
#   packaging/wine.sh               the tests, then the build
#   packaging/wine.sh test [...]    the tests; further arguments go to pytest
#   packaging/wine.sh build         freezes the app, smoke-tests it, and packs the portable zip
#   packaging/wine.sh run ...       any Windows program, such as: run python -m annotator demo
set -euo pipefail
cd "$(dirname "$0")/.."
[[ ${DISPLAY:-} ]] || exec xvfb-run -a -s "-screen 0 1366x768x24" bash packaging/wine.sh "$@"

work=$PWD/build/wine
python=$work/python
libraries=$python/Lib/site-packages
export WINEPREFIX=$work/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEPATH="Z:$python;Z:$python/Library/bin"
export WINEDLLOVERRIDES="mscoree=;mshtml=;ucrtbase=n,b;winedbg.exe=d;mscms=n"
export PYTHONSAFEPATH=1 # the installed package is tried, not the checkout
system32=$WINEPREFIX/drive_c/windows/system32

# Python fails under wine unless its streams are pipes or /dev/null.
windows() { wine "$@" </dev/null 2>&1 | cat; }

conda() { micromamba create --quiet --yes --platform win-64 --channel conda-forge --prefix "$@"; }

install() {
    uv pip install --quiet --python-platform x86_64-pc-windows-msvc --python-version 3.12 "$@"
}

# A DLL whose exports are on standard input. Those that forward nowhere return 0.
link_dll() {
    { echo EXPORTS && cat; } >"$work/exports.def"
    printf '.globl zero\nzero: xor %%eax, %%eax\nret\n' | x86_64-w64-mingw32-as -o "$work/zero.o"
    x86_64-w64-mingw32-ld --shared -e 0 -o "$system32/$1" "$work/exports.def" "$work/zero.o"
}

set_up() {
    rm -rf "$work" && mkdir -p "$work"
    windows winecfg -v win10
    conda "$python" python=3.12
    conda "$work/icu" icu
    # conda leaves out the licence that the notices quote, or gives it another name.
    cp "$python/LICENSE_PYTHON.txt" "$python/LICENSE.txt"
    # What follows stands in for parts of Windows 10 that wine 8 lacks. None of it is shipped.
    rm "$python"/DLLs/{_wmi,_tkinter}.pyd
    cp /usr/share/fonts/truetype/noto/NotoSans-{Regular,Bold}.ttf "$system32/../Fonts"
    cp "$python/ucrtbase.dll" "$system32"
    echo "import _winapi; del _winapi.CopyFile2" >"$libraries/sitecustomize.py"
    echo "ProcessPrng = advapi32.SystemFunction036" | link_dll bcryptprimitives.dll
    printf '%s = zero\n' CloseColorProfile GetColorProfileFromHandle OpenColorProfileW \
        WcsCreateIccProfile | link_dll mscms.dll
    cp "$work"/icu/Library/bin/icu{uc,dt}[0-9]*.dll "$system32"
    local icu
    icu=$(basename "$system32"/icuuc[0-9]*.dll .dll)
    x86_64-w64-mingw32-objdump -p "$system32/$icu.dll" |
        sed -nE "s/.*\] ((ucnv|UCNV)_\w+)_${icu#icuuc}\$/\1 = $icu.\1_${icu#icuuc}/p" |
        link_dll icuuc.dll
    touch "$work/ready"
}

run_tests() {
    # Apart from the app's libraries, so that they are not frozen with it.
    install --target "$work/test-tools" --requirements <(test_tools)
    printf 'Z:%s\n' "$PWD" "$work/test-tools" >"$libraries/tests.pth"
    windows python -m pytest -o pythonpath= -p no:cacheprovider "$@"
}

test_tools() {
    python3 -c 'import tomllib
project = tomllib.load(open("pyproject.toml", "rb"))["project"]
print(*project["optional-dependencies"]["test"], sep="\n")'
}

build() {
    rm -f "$libraries/tests.pth"
    PYTHONSAFEPATH='' windows python packaging/build.py --as-installed --zip-only
}

[[ -e $work/ready ]] || set_up
rm -rf build/lib # setuptools would pack files whose sources have been deleted
install --target "$libraries" --reinstall-package multiling-annotator ".[installer]"

case ${1:-all} in
all) run_tests && build ;;
test) run_tests "${@:2}" ;;
build) build ;;
run) windows "${@:2}" ;;
*) sed -n '2,9s/^# \?//p' "$0" >&2 && exit 2 ;;
esac
