"""Installs what allure.html needs, so that later runs download nothing."""

from typing import Any

from fleet_acceptance.report import allure_html


def main(options: dict[str, Any]) -> int:
    node, generator = allure_html.install()
    print(f"Node.js: {node}\nAllure: {generator}")
    return 0
