"""Handing kernels to numba. Importing this takes most of a second."""

import pickle
from functools import cache, wraps
from typing import Any

import llvmlite
import numba
import numpy as np
from llvmlite import ir
from numba.core import types
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.serialize import dumps
from numba.extending import intrinsic, overload_method

from . import kernel_cache

# Kernels never allocate, so they can do without numba's reference counting (`_nrt`), which otherwise
# costs two atomic operations for each array in each call.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_TYPING: Any = cpu_target.typing_context


def load(kernel: Any, samples: tuple[Any, ...]) -> Any:
    """The kernel's compiled form, ready for arguments of the samples' types. It compiles if the cache lacks it."""
    with global_compiler_lock:
        _TYPING.refresh()
        for value in kernel_cache.reached(kernel, set()):
            if hasattr(value, "numba_intrinsic"):
                value._numba_type_ = _TYPING.resolve_value_type(_INTRINSICS[value.__name__])
            elif isinstance(value, type):
                for method in kernel_cache.helper_methods(value):
                    _register_method(value, method)
            elif hasattr(value, "numba_options") and not hasattr(value, "dispatcher"):
                value.dispatcher = _dispatcher(value)
                value._numba_type_ = types.Dispatcher(value.dispatcher)  # what numba takes it for, in a caller
        kernel.dispatcher.compile(tuple(map(kernel.dispatcher.typeof_pyval, samples)))
    return kernel.dispatcher


def _dispatcher(value: Any) -> Any:
    dispatcher: Any = numba.njit(**_OPTIONS, **value.numba_options)(getattr(value, "function", value))
    if hasattr(value, "function"):  # helpers are cached as part of their kernels
        dispatcher._cache = _Cache(value)  # where `cache=True` would put numba's own
    # Or it would be compiled afresh for each constant that a caller passes.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, named: template(tuple(map(types.unliteral, kinds)), named)
    return dispatcher


@cache
def _register_method(owner: type, method: Any) -> None:
    options: dict[str, Any] = {"jit_options": _OPTIONS | method.numba_options}

    @overload_method(types.BaseNamedTuple, method.__name__, **options)
    @wraps(method)
    def _(self: Any, *_arguments: Any) -> Any:
        return method if self.instance_class is owner else None


class _Cache(NullCache):
    """What numba asks before it compiles one function, and tells afterwards."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """None makes numba compile."""
        target_context.refresh()
        if (data := kernel_cache.read(self._kernel, _variant(sig, target_context.codegen()))) is None:
            return None
        try:
            saved_signature, parts = pickle.loads(data)
        except (ImportError, AttributeError):  # it names a class that has moved
            return None
        return CompileResult._rebuild(target_context, *parts) if saved_signature == sig else None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:
            raise TypeError(f"the kernel {self._kernel.__name__} holds an address, which no other process can use")
        kernel_cache.write(self._kernel, _variant(sig, cres.codegen), dumps((sig, cres._reduce())))


def _variant(signature: Any, codegen: Any) -> object:
    return str(signature), codegen.magic_tuple(), numba.__version__, llvmlite.__version__


def _lowest_bit(_typing: Any, _bits: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        place = builder.cttz(arguments[0], ir.Constant(ir.IntType(1), 1))
        return builder.and_(place, ir.Constant(place.type, 63))  # so that the compiler knows it is not negative

    return types.int64(types.int64), build


def _call_rule(_typing: Any, _address: Any, sheet: Any, _source: Any, _target: Any, _quantity: Any, tally: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data, whole = context.make_array(sheet)(context, builder, arguments[1]).data, ir.IntType(64)
        counts = context.make_array(tally)(context, builder, arguments[5]).data
        kind = ir.FunctionType(whole, [data.type, whole, whole, whole, counts.type])
        return builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), [data, *arguments[2:5], counts])

    return types.int64(types.int64, sheet, types.int64, types.int64, types.int64, tally), build


_INTRINSICS = {"wide": np.int64, "lowest_bit": intrinsic(_lowest_bit), "call_rule": intrinsic(_call_rule)}
