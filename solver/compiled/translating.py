"""Translates kernels into LLVM's language. This is the only file that imports numba."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, get_args

import numba
from llvmlite import binding as llvm
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, register_jitable
from numba.np.arrayobj import populate_array

from solver.compiled.jit import INSTRUCTIONS, ROUTINES, Array, Kernel, parts_of

_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_NO_WRAPPERS = {"no_cfunc_wrapper": True, "no_cpython_wrapper": True}  # they are slow to compile
_NUMBERS = {int: types.int64, bool: types.int64, float: types.float64}


def translated(kernel: Kernel) -> Any:
    """An LLVM module with a function of the kernel's name, which takes the address of its words."""
    while ROUTINES:
        function, inline = ROUTINES.pop()
        register_jitable(forceinline=inline, **_OPTIONS, **_NO_WRAPPERS)(function)
    while INSTRUCTIONS:
        _teach(INSTRUCTIONS.pop())
    entry = _entry(kernel)
    module = llvm.parse_assembly(entry.inspect_llvm())
    for function in module.functions:
        if function.name == entry.native_name:
            function.name = kernel.name
        elif not function.is_declaration:
            function.linkage = "internal"
    _drop_unreachable_code(module)
    for function in module.functions:
        if function.is_declaration and not function.name.startswith("llvm."):
            # It would be missing where numba is not loaded.
            raise TypeError(f"{kernel.name} needs {function.name}, from outside")
    return module


def _drop_unreachable_code(module: Any) -> None:
    """A C function calls numba to report an exception. A kernel raises none, so that code goes."""
    machine = llvm.Target.from_default_triple().create_target_machine()
    passes = llvm.create_new_module_pass_manager()
    passes.add_ipsccp_pass()
    passes.add_simplify_cfg_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))


def _entry(kernel: Kernel) -> Any:
    """A C function that reads the kernel's arguments from words, and writes its results."""
    run = numba.njit(forceinline=True, **_OPTIONS, **_NO_WRAPPERS)(kernel.function)
    arguments = _reader_of(parts_of(kernel.function))

    def with_none(words: Any, results: Any) -> None:
        run(*arguments(words))

    def with_one(words: Any, results: Any) -> None:
        results[0] = run(*arguments(words))

    def with_several(words: Any, results: Any) -> None:
        for place, result in enumerate(run(*arguments(words))):
            results[place] = result

    entry = with_none if kernel.returns is None else with_one
    if get_args(kernel.returns):
        entry = with_several
    result = types.float64 if kernel.returns is float else types.int64
    signature = types.void(types.CPointer(types.int64), types.CPointer(result))
    return numba.cfunc(signature, **_OPTIONS)(entry)


def _teach(emit: Callable[..., Any]) -> None:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = [
            context.make_array(part_type)(context, builder, value).data
            if isinstance(part_type, types.Array)
            else context.cast(builder, value, part_type, types.int64)
            for part_type, value in zip(signature.args, values, strict=True)
        ]
        return emit(builder, *operands) or context.get_constant(types.int64, 0)

    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, operands: Any, keywords: Any) -> Any:
            return types.int64(*operands)

    infer_global(emit)(Typing)
    lower_builtin(emit, types.VarArg(types.Any))(generate)


def _numba_type(part_type: Any) -> Any:
    if isinstance(part_type, Array):
        return types.Array(numba.from_dtype(part_type.dtype), part_type.dimensions, "C")
    if part_type in _NUMBERS:
        return types.boolean if part_type is bool else _NUMBERS[part_type]
    return types.BaseTuple.from_types(
        [_numba_type(part) for part in parts_of(part_type)], part_type
    )


def _reader_of(part_types: list[Any]) -> Any:
    """An intrinsic that makes the arguments again from the words that `Kernel` wrote."""
    whole = types.BaseTuple.from_types([_numba_type(part_type) for part_type in part_types])

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        places = (context.get_constant(types.int64, place) for place in count())
        words = (builder.load(builder.gep(values[0], [place])) for place in places)
        return _read(context, builder, whole, words)

    return intrinsic(lambda _, words: (whole(words), generate))


def _read(context: Any, builder: Any, part_type: Any, words: Iterator[Any]) -> Any:
    if isinstance(part_type, types.BaseTuple):
        parts = [_read(context, builder, part, words) for part in part_type]
        return context.make_tuple(builder, part_type, parts)
    if part_type == types.float64:
        return builder.bitcast(next(words), context.get_value_type(part_type))
    if not isinstance(part_type, types.Array):
        return context.cast(builder, next(words), types.int64, part_type)
    array = context.make_array(part_type)(context, builder)
    data = builder.inttoptr(next(words), array.data.type)
    shape = [next(words) for _ in range(part_type.ndim)]
    item = context.get_constant(types.intp, context.get_abi_sizeof(data.type.pointee))
    strides = [item]
    for length in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], length))
    populate_array(array, data, shape, strides, item, meminfo=None)
    return array._getvalue()
