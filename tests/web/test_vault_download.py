import html
import io
import re
from zipfile import ZipFile


def test_the_gm_saves_the_vault_as_one_file_with_secrets_only_on_asking(live, party):
    party("npc add Wraith --secret")
    gm = live.client("gm")
    for secrets in ("", "on"):
        saved = gm.http.post("files", data={"_command": "export vault", "_secrets": secrets})
        download = gm.get(html.unescape(re.search('href="(download[^"]*)"', saved.text)[1]))
        pages = ZipFile(io.BytesIO(download.content)).namelist()
        assert "Index.md" in pages and ("Characters/Wraith.md" in pages) == bool(secrets)


def test_a_seat_cannot_write_one(live, tmp_path):
    kim = live.client("Kim")
    assert kim.do("export vault", file=str(tmp_path / "out")).status_code >= 400
    assert kim.get("do", _command="export vault", file=str(tmp_path / "out")).status_code >= 400
    assert not (tmp_path / "out").exists()
