import http.client
import mimetypes
import re

import pytest
from fastapi import FastAPI

from collection.vision.errors import MAX_PHOTO_BYTES
from collection.web.app import MAX_BODY_BYTES, ROUTERS

TAP = {"card": 12, "tool": "add"}


def every_family_route():
    """Each route that is not under a seat's link, with something in its placeholders."""
    app = FastAPI()
    for router in ROUTERS:
        app.include_router(router)
    return [
        (method.upper(), re.sub(r"\{.*?\}", "1", path))
        for path, methods in app.openapi()["paths"].items()
        for method in methods
        if not path.startswith("/seat/")
    ]


@pytest.mark.parametrize("name", ["other.test", "127.0.0.1.other.test", "localhost@other.test", ""])
def test_a_foreign_host_is_refused(web, name):
    assert web.get("/album", headers={"Host": name}).status_code == 403


def test_the_computers_own_names_are_accepted(lan, host):
    for name in ("localhost", "127.0.0.1", *lan.site.addresses):
        assert host.get("/album", headers={"Host": f"{name}:{lan.port}"}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_changes_nothing(web, owned, headers):
    assert web.post("/album/tap", json=TAP, headers=headers).status_code == 403
    assert owned() == {}


def test_another_site_may_link_to_a_page_but_not_embed_a_picture(web):
    def status(kind):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": kind}
        return web.get("/album/picture" if kind == "image" else "/", headers=headers).status_code

    assert (status("document"), status("image")) == (200, 403)


def test_every_answer_carries_a_strict_policy(web):
    refused = web.get("/", headers={"Host": "other.test"})
    for response in (web.get("/"), web.get("/static/style.css"), web.get("/nowhere"), refused):
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy and "*" not in policy


def test_a_script_is_a_script_whatever_the_system_calls_it(serve, device):
    mimetypes.add_type("text/plain", ".js")  # as Windows' registry often does
    web = device(serve(lan=False))
    script = web.get("/static/js/forms.js")
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert script.headers["Cache-Control"] == "no-cache"
    assert web.get("/backup/file").headers["Cache-Control"] == "no-store"


def test_there_are_no_documentation_pages_and_no_files_beyond_the_assets(web):
    for path in ("/docs", "/redoc", "/openapi.json", "/static/..%2fapp.py"):
        assert web.get(path).status_code == 404


@pytest.mark.parametrize("phones_let_in", [False, True])
def test_every_route_needs_the_key(serve, device, phones_let_in):
    lan = serve(lan=phones_let_in)
    stranger, routes = device(lan), every_family_route()
    stranger.cookies.clear()
    routes += [("GET", "/static/js/forms.js")]
    assert len(routes) > 35
    for method, path in routes:
        assert stranger.request(method, path).status_code == 403, path
    for wrong in ("", "é", lan.site.key[:-1]):
        assert stranger.get("/", params={"key": wrong, "ticket": wrong}).status_code == 403
    assert stranger.get("/seat/unknown/static/style.css").status_code == 403


def test_a_seats_link_opens_no_family_route(lan, host, device):
    host.submit("/deck", full=True)
    host.submit("/play", players=["Léa", "Tom"], places=["phone", "phone"])
    secret = re.search(r"/seat/([\w-]+)", host.page("/table/1"))[1]
    phone = device(lan)
    assert phone.get(f"/seat/{secret}/static/style.css").status_code == 200
    assert lan.site.key not in phone.page(f"/seat/{secret}")
    phone.cookies.set(lan.site.key_cookie, secret)
    for method, path in every_family_route():
        assert phone.request(method, path, params={"key": secret}).status_code == 403, path
        if not path.startswith("/static"):
            assert phone.request(method, f"/seat/{secret}{path}").is_client_error, path
    assert phone.post(f"/seat/{secret}/1/seats/1", json={"bot": True}).status_code == 404


def test_the_key_leaves_the_address_bar_and_is_hidden_from_scripts(lan, device):
    welcome = device(lan).get("/", params={"key": lan.site.key})
    assert welcome.headers["location"] == "/"
    assert "httponly" in welcome.headers["set-cookie"].lower()


def test_the_key_outlives_a_restart_until_it_is_changed(lan, host, device):
    old, other = lan.site.key, device(lan)
    other.get("/", params={"key": old})
    lan.stop()
    lan.start()
    assert other.get("/album").status_code == 200
    host.submit("/phones/renew")
    assert (host.get("/album").status_code, other.get("/album").status_code) == (200, 403)


@pytest.mark.parametrize(
    ("path", "length"), [("/scan/photos", MAX_PHOTO_BYTES + 1), ("/album/list", 4_000_000)]
)
def test_an_oversized_body_is_refused_before_it_is_sent(web, path, length):
    connection = http.client.HTTPConnection(web.base_url.host, web.base_url.port, timeout=60)
    cookie = "=".join(*web.cookies.items())
    connection.request("POST", path, headers={"Content-Length": str(length), "Cookie": cookie})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_body_of_unknown_length_is_cut_off_at_the_limit(web):
    spaces = (b" " * 100_000 for _ in range(MAX_BODY_BYTES // 100_000 + 1))
    assert web.post("/phones", content=spaces).status_code == 413


def test_nonsense_gets_a_message_and_no_fault(web):
    for method, path in every_family_route():
        for body in (b"", b"\xff{", b"[]", b'{"owner": "\\ud800", "name": "\\ud800"}'):
            headers = {"Content-Type": "application/json"}
            for target in (path, path.replace("1", "9" * 30)):
                response = web.request(method, target, content=body, headers=headers)
                assert response.status_code < 500, (target, body)
            if method == "GET":
                break


def test_a_damaged_data_file_is_explained(web, store):
    store.path.parent.mkdir()
    store.path.write_bytes(b"")
    response = web.get("/album", headers={"Accept": "text/html"})
    assert response.status_code == 503
    assert "damaged" in response.text
