"""CI does not run the benchmark, so these keep a change to the product from breaking it unseen."""

from importlib import import_module
from pkgutil import iter_modules

import pytest

from tests.bench import hoarding, rows


@pytest.mark.parametrize("name", [module.name for module in iter_modules(rows.__path__)])
def test_a_row_imports_and_has_a_measure(name):
    assert callable(import_module(f"tests.bench.rows.{name}").measure)


@pytest.mark.django_db
def test_more_gear_is_measured_as_a_longer_log_and_a_larger_sheet():
    few, more = hoarding.adding(1), hoarding.adding(3)

    assert more["log"] > few["log"] > 0
    assert more["pages"]["sheet"][0] > few["pages"]["sheet"][0]
