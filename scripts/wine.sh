#!/usr/bin/env bash
# Runs the tests on Windows' Python under Wine: scripts/wine.sh [PYTEST ARGUMENT]...
# It needs wine, wine64 and micromamba. All it makes goes into $DJINN_WINE, and is used again.
set -euo pipefail
cd "$(dirname "$0")/.."

for program in wine micromamba; do
    command -v "$program" >/dev/null || { echo "Install $program first." >&2; exit 1; }
done

work="${DJINN_WINE:-${XDG_CACHE_HOME:-$HOME/.cache}/djinn-wine}"
clone="$work/José في/djinn" # A folder that no one Windows code page can spell.
export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEPREFIX="$work/prefix" WINEPATH="Z:$work/python/Library/bin"

mkdir -p "$clone"
[ -e "$work/python/python.exe" ] ||
    micromamba create -qy -p "$work/python" --platform win-64 -c conda-forge python=3.11
[ -e "$WINEPREFIX/system.reg" ] || wine winecfg -v win10

# A copy, since Windows needs a .venv of its own.
find "$clone" -mindepth 1 -maxdepth 1 ! -name .venv ! -name .mypy_cache -exec rm -r {} +
git ls-files -z --cached --others --exclude-standard |
    tar -c --null --ignore-failed-read -T - | tar -x -C "$clone"

# Python under Wine cannot start unless all three streams are pipes or a terminal.
cd "$clone"
true | wine "$work/python/python.exe" run.py --test "$@" 2>&1 | cat
