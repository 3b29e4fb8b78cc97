from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_through_others():
    """Imports inside functions count too."""
    graph = grimp.build_graph("pourwright", exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "pourwright.solver.analysis" in TopologicalSorter(imports).static_order()
