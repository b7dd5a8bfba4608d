"""Visits the example's pages until each template, and each class of ours that a page uses, has been seen."""

import re

import pytest

from browsing import accessibility_faults

_CLASS = re.compile(rb"\b(?:afw|markdown-alert)-[a-z_-]+(?=[\" ])")


@pytest.fixture(scope="module")
def urls(example_site):
    traits = {}
    for path, html in example_site.files().items():
        if path.endswith("index.html"):
            url = path.removesuffix("index.html")
            classes = {name for name in _CLASS.findall(html) if not name.startswith(b"afw-kind-")}
            traits[url] = {*classes, re.search(rb'data-template="([^"]+)"', html)[1]}
    chosen, unseen = [], set().union(*traits.values())
    while unseen:
        chosen.append(max(traits, key=lambda url: len(traits[url] & unseen)))
        unseen -= traits[chosen[-1]]
    assert {"", "files/", "graph/", "problems/"} <= set(chosen)
    return chosen


def faults_by_url(page, urls, find):
    found = {}
    for url in urls:
        page.goto(url or "./")
        found[url] = find(page)
    return "\n".join(f"/{url}: {fault}" for url, faults in found.items() for fault in faults)


@pytest.mark.parametrize(("preference", "scheme"), [("light", "default"), ("dark", "slate")])
def test_axe_finds_nothing_serious(browse, example_site, urls, preference, scheme):
    page = browse(example_site, color_scheme=preference, reduced_motion="reduce")
    assert page.locator("body").get_attribute("data-md-color-scheme") == scheme
    faults = faults_by_url(page, urls, accessibility_faults)
    assert not faults, faults


def test_nothing_is_wider_than_a_phone(browse, example_site, urls):
    page = browse(example_site, viewport={"width": 390, "height": 800})
    excess = "[document.querySelector('article')].map(it => it.scrollWidth - it.clientWidth).filter(by => by > 16)"
    faults = faults_by_url(page, urls, lambda page: page.evaluate(excess))
    assert not faults, faults
