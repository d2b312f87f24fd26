import itertools
import re
import xml.etree.ElementTree as ET

import matplotlib as mpl
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_rgb

from regcourse.figures import style
from regcourse.figures.explorable import GAP, Explorable, State, moving_line
from regcourse.figures.style import label_ends, new_figure
from regcourse.figures.svg import to_svg


def texts(svg, layout):
    part = ET.fromstring(svg).find(f"*[@class='{layout}']")
    return [text.text for text in part.iter("{http://www.w3.org/2000/svg}text")]


def sliding_dot(points, alt="A dot."):
    figure, (axes,) = new_figure()
    axes.set(xlim=(0, 10), ylim=(-1, 1))
    dot = moving_line(axes, style.RIDGE, 9)
    states = [State(f"step {n}", "", {dot: [point, GAP]}) for n, point in enumerate(points)]
    return Explorable("dot", figure, states, 0, "Step", "Slide it.", alt)


def test_panels_stack_column_by_column():
    figure, panels = new_figure(rows=2, columns=2)
    figure.arrange(narrow=True)
    assert list(np.argsort([-axes.bbox.y0 for axes in panels])) == [0, 2, 1, 3]


def test_a_shared_axis_is_named_once_side_by_side_and_on_each_panel_when_stacked():
    figure, panels = new_figure(columns=3, share_y=True)
    panels[0].set(ylabel="Height", yticks=[7], yticklabels=["seven"])
    with mpl.rc_context({"svg.fonttype": "none"}):
        for _ in range(2):
            svg = to_svg(figure)
            for word in ("Height", "seven"):
                assert [texts(svg, layout).count(word) for layout in ("wide", "narrow")] == [1, 3]


def test_drawings_share_no_id_even_after_a_restart_and_references_find_targets(monkeypatch):
    figure, (axes,) = new_figure()
    axes.plot([1, 2], "o-")
    page = ""
    for title in ("Before a restart", "After it"):
        monkeypatch.setattr("regcourse.figures.svg._drawings", itertools.count())
        axes.set_title(title)
        page += to_svg(figure) + to_svg(figure)
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#([^")]+)', page)) == set(ids)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.lists(st.floats(0, 1), min_size=2, max_size=8))
def test_end_labels_keep_their_order_and_never_touch(ends):
    figure, (axes,) = new_figure()
    label_ends(axes, [(f"line {n}", y, style.INK) for n, y in enumerate(sorted(ends))])
    with mpl.rc_context({"svg.fonttype": "none"}):
        heights = re.findall(r' y="([\d.]+)"[^>]*>line', to_svg(figure))
    for layout in np.reshape([*map(float, heights)], (2, -1)):
        assert (-np.diff(layout) > mpl.rcParams["font.size"]).all()


def test_a_moving_dot_lands_where_matplotlib_would_draw_it():
    explorable = sliding_dot([(7, -0.5)])
    explorable.figure.axes[0].plot(7, -0.5, "o", color="#123456")
    page = explorable.to_html()
    moving = re.findall(r'd="M([\d.]+),([\d.]+)h0"', page)
    fixed = re.findall(r'<use x="([\d.]+)" y="([\d.]+)" style="fill:#123456', page)
    assert len(moving) == 2
    np.testing.assert_allclose(np.array(moving, float), np.array(fixed, float), atol=0.3)


@pytest.mark.parametrize("outside", [(10.1, 0), (5, -1.1)])
def test_a_state_that_would_be_clipped_is_refused(outside):
    with pytest.raises(ValueError, match='"dot" runs outside its axes at step 1'):
        sliding_dot([(10, 1), outside]).to_html()


def luminance(rgb):
    return np.where(rgb < 0.04, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4) @ [0.213, 0.715, 0.072]


def test_the_faintest_grey_has_a_contrast_of_three_in_both_themes():
    grey = np.array(to_rgb(style.LIGHT_GREY))
    for ink, paper in ((grey, "#fffefb"), (1 - grey, "#16191d")):
        darker, lighter = sorted([luminance(ink), luminance(np.array(to_rgb(paper)))])
        assert (lighter + 0.05) / (darker + 0.05) >= 3
