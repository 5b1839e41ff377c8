from playwright.sync_api import expect

from ssq_site.jobs import queue
from tests.transfer.files import altered, exported, setting


def send(page, content):
    file = {"name": "Subspace.zip", "mimeType": "application/zip", "buffer": content}
    page.get_by_label("Campaign file").set_input_files(file)
    page.get_by_role("button", name="Import it").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    queue.run_due(long=True)


def test_the_page_follows_an_import_to_its_refusal_or_its_campaign(visit, cast):
    assert cast.quester
    content = exported(cast)
    page = visit(cast.outsider, "transfer:import")
    send(page, altered(content, setting("characters.ledgerrow", coins=-999)))
    expect(page.get_by_text("does not add up")).to_be_visible()
    page.get_by_role("link", name="Choose a file again").click()
    send(page, content)
    expect(page.get_by_text("Subspace is here")).to_be_visible()
    expect(page.get_by_label("Link for Owner")).to_be_visible()
