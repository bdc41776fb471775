"""Running "Check my setup", and reading its report."""

from playwright.sync_api import expect

from tests.browser.harness.generated import click


def read_report(tab):
    report = tab.window("check").get_by_label("Report")
    expect(report).to_be_visible()
    return report.input_value()


def start_check(tab):
    tab.close_windows()
    tab.evaluate("void game.modules.get('skillkeeper').api.run('check')")


def run_check(tab):
    start_check(tab)
    return read_report(tab)


def start_trials(tab):
    tab.close_windows()
    tab.evaluate("void game.modules.get('skillkeeper').api.run('try-foundry')")
    click(tab.page.locator("dialog"), "Yes")


def run_trials(tab):
    start_trials(tab)
    return read_report(tab)


def troubles(report):
    return [line.removeprefix("!! ") for line in report.splitlines() if line.startswith("!! ")]
