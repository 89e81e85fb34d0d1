import pytest

from projections.documents.markdown import Markdown
from projections.documents.text import card


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("Vane pays 5gp (rope, 50 ft.) & leaves.", "Vane pays 5gp (rope, 50 ft.) & leaves."),
        ("*a* _b_ `c` ~~d~~ ||e||", r"\*a\* \_b\_ \`c\` \~\~d\~\~ \|\|e\|\|"),
        ("![x](y) <b> &amp; a\\", r"!\[x\](y) \<b\> \&amp; a\\"),
        ("# title #", r"\# title \#"),
        ("- item", r"\- item"),
        ("12. item", r"12\. item"),
        ("12.5 gp", "12.5 gp"),
        ("    code\n\n> quote", r"code \> quote"),
        ("plays " + card("KH"), "plays KH"),
    ],
)
def test_a_users_text_is_not_markup(text, escaped):
    assert Markdown().lines([text]) == [escaped]
