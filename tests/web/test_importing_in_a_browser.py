"""An import's plan at the live table: its questions and its columns are controls."""

from playwright.sync_api import expect

from tests.support.tapping import find, is_accessible, ready, tap

LOG = b"Date,Who,Description,Amount,Nights,GM notes\n2024-01-01,Vane,The Drowned Bell inn,2,3,A spy\n2024-01-02,Mira,Ferry,1,,\n"


def test_questions_and_roles_are_settled_in_the_preview(live, party, sit):
    gm = sit(live, "gm")
    find(gm, "import money")
    gm.locator("dialog [type=file]").set_input_files(
        {"name": "log.csv", "mimeType": "text/csv", "buffer": LOG}
    )
    tap(gm, "Preview", "dialog")
    preview = gm.locator("[data-answer=preview]")
    expect(preview.locator(".question.open")).to_have_count(2)
    expect(preview.locator(".role").filter(has_text="Description")).to_contain_text("The Drowned Bell inn")
    expect(preview.get_by_role("button", name="Bring it in")).to_have_count(0)
    assert "spy" not in preview.inner_text()
    is_accessible(gm)
    gm.set_viewport_size({"width": 320, "height": 1900})
    gm.add_init_script("")

    ready(gm).get_by_label("All of it, 3gp, went out.").click()
    expect(ready(gm).locator(".question.open")).to_have_count(1)
    ready(gm).get_by_role("combobox", name="Nights").select_option(label="Quantity")
    expect(ready(gm).locator(".question.open")).to_have_count(0)
    expect(preview).to_contain_text("Vane pays world 6gp")
    assert party("pc show Vane")["balance"] == 1000

    tap(gm, "Bring it in", "dialog")
    expect(gm.locator("#toast")).to_contain_text("Added 2 rows")
    assert [party(f"pc show {name}")["balance"] for name in ("Vane", "Mira")] == [400, 900]


def test_a_folder_of_notes_is_previewed_and_brought_in(live, party, sit, tmp_path):
    files = {
        "Sessions/Zoë 1.md": "---\npublish: true\n---\nWe met [[Old Tom]]. %% Zorn %%",
        "Zorn.md": "He serves [[Yaga]].",
        "Forms/npc.md": "A form.",
        ".obsidian/templates.json": '{"folder": "Forms"}',
        ".obsidian/app.json": "{}",
        "map.png": "A picture.",
    }
    for name, text in files.items():
        (path := tmp_path / "Vault" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    gm = sit(live, "gm")
    find(gm, "import notes")
    gm.locator("dialog [type=file]").set_input_files(tmp_path / "Vault")
    tap(gm, "Preview", "dialog")
    preview = gm.locator("[data-answer=preview]")
    expect(preview).to_contain_text("Would add 1 public note: Zoë 1.")
    expect(preview).to_contain_text("1 attachment, 1 dot folder and 1 template")
    assert "Zorn" not in preview.inner_text() and "Yaga" not in preview.inner_text()
    is_accessible(gm)
    ready(gm).get_by_label("It is a new NPC.").click()
    expect(ready(gm).get_by_label("It is a new NPC.")).to_be_checked()
    tap(gm, "Bring it in", "dialog")
    expect(gm.locator("#toast")).to_contain_text("Added 1 secret note")
    assert len(party("npc show Tom")["notes"]) == 1
    assert party("import notes Vault")["known"] == 2
