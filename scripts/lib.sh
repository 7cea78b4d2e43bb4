# shellcheck shell=bash
# Installs what is missing, and nothing when nothing is: a second run needs no network.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The names in a list, without its comments.
listed() { sed 's/#.*//' "$root/scripts/$1"; }

need_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so install the like of these yourself if the app fails: $*" >&2
    return
  fi
  local package present missing=() as_root=()
  # With the names that they provide: Debian 13 has libmtdev1 only as libmtdev1t64.
  present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | sed -n 's/^installed//p' | tr ',\n' '  ')
  for package in "$@"; do
    [[ $present == *" $package "* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -eq 0 ] && return
  echo "Installing ${missing[*]}" >&2
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# once STAMP FILE... -- COMMAND...: runs the command unless it has been run for these files.
once() {
  local stamp=$1 files=() sum
  shift
  while [ "$1" != -- ]; do files+=("$root/$1"); shift; done
  shift
  sum=$(sha256sum "${files[@]}")
  [ "$(cat "$stamp" 2>/dev/null)" = "$sum" ] && return
  "$@" >&2 || return
  echo "$sum" >"$stamp"
}

sync_python() {
  if [ ! -x "$root/.tools/bin/uv" ]; then
    python3 -m venv "$root/.tools"
    "$root/.tools/bin/pip" install --quiet 'uv>=0.8'
  fi
  # Inexact, so that running the app does not remove the test tools.
  UV_PYTHON_DOWNLOADS=never UV_PROJECT_ENVIRONMENT="$root/.venv" \
    "$root/.tools/bin/uv" sync --project "$root" --frozen --inexact --quiet "$@"
}
