"""A plugin for CI, where a test that was skipped is a test that failed."""

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report
