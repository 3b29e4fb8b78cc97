"""Every helper also runs as plain Python."""

from .kernels import helper

portable = helper
