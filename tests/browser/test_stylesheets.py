import pytest
from rendered import LECTURE

# Every computed style of a page with its sidebar, search and answers open, under the trimmed
# stylesheets and then under Quarto's own. Returns the elements that differ.
COMPARE = """return (async () => {
    const link = document.querySelector("#quarto-bootstrap[href$='.used.css']");
    const whole = await (await fetch(link.href.replace(".used.", ".min."))).text();
    await document.fonts.ready;
    document.querySelectorAll("details, dialog").forEach((element) => (element.open = true));
    document.querySelector("#quarto-sidebar").classList.add("show");
    const kind = (e) => e.parentElement.className + e.tagName + e.id + e.className;
    const all = [...document.querySelectorAll("body, body *:not(svg *, .katex *)")];
    const elements = [...new Map(all.map((e) => [kind(e), e])).values()];
    const names = [...getComputedStyle(document.body)].filter((name) => !name.startsWith("--"));
    const styles = () => {
        document.getAnimations().forEach((animation) => animation.finish());
        return elements.map((e) => getComputedStyle(e)).map((s) => names.map((n) => s[n]).join());
    };
    const trimmed = styles();
    link.after(Object.assign(document.createElement("style"), { textContent: whole }));
    const restored = styles();
    return elements.filter((_, i) => trimmed[i] !== restored[i]).map(kind);
})()"""


@pytest.mark.parametrize(("page", "width"), [("index", 360), (LECTURE, 1280)])
def test_trimming_the_stylesheets_changes_no_style(show, page, width):
    assert show(page, width).execute_script(COMPARE) == []
