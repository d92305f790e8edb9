"""Calls the practice pages' modules inside a page."""

from chessdada.ops import assets


def call(window, modules, body, given=None):
    """`body` is an async function's, and sees `given` and every export of `modules` in `it`."""
    urls = [f"/static/{assets.version()}/practice/{name}.js" for name in modules.split()]
    script = f"""async ([urls, given]) => {{
      const it = Object.assign({{}}, ...(await Promise.all(urls.map((url) => import(url)))));
      {body}
    }}"""
    return window.page.evaluate(script, [urls, given])
