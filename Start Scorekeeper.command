#!/bin/sh
# Double-click this on a Mac. It fetches uv, a Python that every library has a wheel for, and the libraries: once.
cd "$(dirname "$0")" || exit 1
environment=.venv-launcher
PATH="$PWD/.uv:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin:$PATH"

give_up() {
  echo "$1"
  echo "Press Enter to close."
  read -r _
  exit 1
}

# The Macs' ONNX Runtime is built for macOS 13.4, though its wheel's name says 13.0.
macos=$(sw_vers -productVersion 2>/dev/null)
case "$macos" in
  10.* | 11.* | 12.* | 13.[0-3] | 13.[0-3].*) give_up "Scorekeeper needs macOS 13.4 or later, and this Mac has $macos." ;;
esac

if ! cat pyproject.toml requirements/run.txt | cmp -s - "$environment/installed"; then
  echo "Setting Scorekeeper up. This needs the internet, and takes a few minutes."
  if ! command -v uv >/dev/null; then
    curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$PWD/.uv" sh
  fi
  uv venv --quiet --clear --python "${SCOREKEEPER_PYTHON:-3.12}" "$environment" &&
    uv pip install --python "$environment" --only-binary :all: -r requirements/run.txt --editable . &&
    cat pyproject.toml requirements/run.txt >"$environment/installed" ||
    give_up "Scorekeeper could not be set up. Check the internet connection, and try again."
fi
echo "Leave this window open while you play."
"$environment/bin/python" -m scorekeeper serve "$@" || give_up "Scorekeeper has stopped: see above for why."
