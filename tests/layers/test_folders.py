"""The source has no circle of imports, and no folder is too full to take in at a glance."""

from collections import Counter
from graphlib import TopologicalSorter

import grimp

from tests.harness.served import PACKAGES, ROOT

MAX_MODULES = 20


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules  # A circle raises.


def test_no_folder_holds_too_many_modules():
    files = [file for package in (*PACKAGES, "tests") for file in (ROOT / package).rglob("*.py")]
    counts = Counter(file.parent.relative_to(ROOT).as_posix() for file in files)
    assert {folder: count for folder, count in counts.items() if count > MAX_MODULES} == {}
