"""scikit-build-core, with the platform tag that PyPI asks of a Linux wheel."""

from __future__ import annotations

import platform
import subprocess
import sys
from pathlib import Path

from scikit_build_core import build
from scikit_build_core.build import build_sdist, get_requires_for_build_sdist, get_requires_for_build_wheel

__all__ = ["build_sdist", "build_wheel", "get_requires_for_build_sdist", "get_requires_for_build_wheel"]


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, list[str] | str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    built = Path(wheel_directory, build.build_wheel(wheel_directory, config_settings, metadata_directory))
    # The programs need the C library that they were built against, or a later one.
    tag = f"manylinux_{platform.libc_ver()[1].replace('.', '_')}_{platform.machine()}"
    retag = [sys.executable, "-m", "wheel", "tags", "--remove", f"--platform-tag={tag}", str(built)]
    return subprocess.check_output(retag, text=True).strip()
