#!/usr/bin/env bash
# Builds a manylinux wheel into dist for each supported CPython that is installed, and tries each in
# a fresh environment that has no compiler. Run it from the checkout's root.
set -euo pipefail
shopt -s nullglob
home=$PWD/build/wheels
pip=(-m pip --quiet --disable-pip-version-check)

mkdir -p "$home" dist
"${PYTHON:-python3}" -m venv "$home/tools"
"$home/tools/bin/python" "${pip[@]}" install auditwheel patchelf

IFS=: read -ra folders <<< "$PATH"
declare -A found=()
for folder in "${folders[@]}" "${PYENV_ROOT:-$HOME/.pyenv}"/versions/*/bin; do
    for python in "$folder"/python3.[1-9][0-9]{,t}; do
        tag=$("$python" -c 'import sysconfig; print(sysconfig.get_config_var("SOABI"))' 2> /dev/null) || continue
        [[ $tag == cpython-* ]] && found[$tag]=${found[$tag]:-$python}
    done
done
((${#found[@]})) || { echo "no CPython from 3.10 up is installed" >&2; exit 1; }

for tag in "${!found[@]}"; do
    echo "Building and trying the wheel for $tag"
    work=$home/$tag
    rm -rf "$work"/{builder,fresh,plain,repaired}
    "${found[$tag]}" -m venv "$work/builder"
    SKBUILD_BUILD_DIR=$work/build "$work/builder/bin/python" "${pip[@]}" wheel --no-deps --wheel-dir "$work/plain" .
    PATH=$home/tools/bin:$PATH auditwheel repair --wheel-dir "$work/repaired" "$work"/plain/*.whl 2> "$work/repair.log" \
        || { cat "$work/repair.log" >&2; exit 1; }

    "${found[$tag]}" -m venv "$work/fresh"
    fresh=(env -u PYTHONPATH PATH="$work/fresh/bin" "$work/fresh/bin/python")
    "${fresh[@]}" "${pip[@]}" install --only-binary=:all: "$work"/repaired/*.whl
    "${fresh[@]}" examples/key_agreement.py > /dev/null
    "${fresh[@]}" -m mont256 speed m506 m506-edwards
    cp -v "$work"/repaired/*manylinux*.whl dist
done
