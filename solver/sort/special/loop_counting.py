"""Compiling custom rules so that they count the passes of their loops, and give up after too many.

A rule's helpers need not be given the board, so they find the count through CPython's thread-specific storage, which
works without the interpreter's lock.
"""

import ctypes
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering
from numba.extending import intrinsic

from ....core.sort.rule_board import MOST_PASSES

_WHOLE = ir.IntType(64)
_COUNT = _WHOLE.as_pointer()

_KEY = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThread_tss_alloc", ctypes.pythonapi))()
ctypes.pythonapi.PyThread_tss_create(ctypes.c_void_p(_KEY))


def _call_storage(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    address = ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value
    kind = ir.FunctionType(result, [_COUNT] * (1 + len(arguments)))
    function = builder.inttoptr(_WHOLE(address), kind.as_pointer())
    return builder.call(function, [builder.inttoptr(_WHOLE(_KEY), _COUNT), *arguments])


def _count_in(_typing: Any, count: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        _call_storage(builder, "PyThread_tss_set", ir.IntType(32), _COUNT(None) if nowhere else arguments[0])
        return context.get_dummy_value()

    nowhere = count is types.none
    return types.none(count), build


count_in: Any = intrinsic(_count_in)  # from now on this thread counts in the number that is pointed to, or in None


class _CountingLower(Lower):
    def pre_lower(self) -> None:
        super().pre_lower()
        # Every loop has a jump that does not go forwards.
        jumps = ((label, target) for label, block in self.blocks.items() for target in block.terminator.get_targets())
        self._loops = {id(self.blocks[target]) for label, target in jumps if target <= label}
        if self._loops:
            builder: Any = self.builder
            count = _call_storage(builder, "PyThread_tss_get", _COUNT)
            # The plug-in's own compiled code may call the same helper, with no count.
            self._counted = cgutils.is_not_null(builder, count)
            self._count = builder.select(self._counted, count, cgutils.alloca_once_value(builder, _WHOLE(0)))

    def pre_block(self, block: Any) -> None:
        if id(block) in self._loops:
            builder: Any = self.builder
            passes = builder.add(builder.load(self._count), builder.zext(self._counted, _WHOLE))
            builder.store(passes, self._count)
            with cgutils.if_unlikely(builder, builder.icmp_signed(">", passes, _WHOLE(MOST_PASSES))):
                self.call_conv.return_user_exc(builder, RuntimeError)  # past any `except` of this function
        super().pre_block(block)


@register_pass(mutates_CFG=True, analysis_only=False)
class _CountingLowering(NativeLowering):
    _name = "pourwright_counting_lowering"

    @property
    def lowering_class(self) -> Any:
        return _CountingLower


class CountingCompiler(CompilerBase):
    """For numba's `pipeline_class`."""

    def define_pipelines(self) -> Any:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [(_CountingLowering if each is NativeLowering else each, of) for each, of in pipeline.passes]
        pipeline.finalize()
        return [pipeline]
