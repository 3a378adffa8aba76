"""A small wiki of our own making, generated from the script of edits in `script/`."""

from loaders.demo.files import DemoFiles, write_demo

__all__ = ["DemoFiles", "write_demo"]
