import pytest

from coursekit.site.stylesheets import used_rules


@pytest.mark.parametrize(
    ("rule", "is_kept"),
    [
        (".on p{color:#fade00}", True),
        (".off,.on{top:0}", True),
        (".on:not(.off,.gone){top:0}", True),
        ('a[href$=".off"]{top:0}', True),
        ('.on::after{content:"{.off}"}', True),
        ("@keyframes off{12.5%{top:0}}", True),
        (".on .off{top:0}", False),
        (".off:is(.on,a),#gone{top:0}", False),
    ],
)
def test_a_rule_goes_only_if_nothing_can_match_it(rule, is_kept):
    css = "/*! MIT, example.org */:root{--a:1}@media print{RULE}b{top:1px}"
    kept = rule if is_kept else ""
    assert used_rules(css.replace("RULE", rule), {"on"}) == css.replace("RULE", kept)
